// @ts-check
// What makes a thing on the table a button, while its viewer is deciding.

/** For each thing, the copies that were pressed, latest first. @type {WeakMap<object, Map<string, number[]>>} */
const pressedCopies = new WeakMap();

/** @typedef {import("#choosing/picking.js").Picking} Picking */

/** @param {Picking} picking @param {string} id @param {boolean} isSelected @param {() => void} onClick */
function propsFor(picking, id, isSelected, onClick) {
  const isOpen = picking.isOpen(id) && (!isSelected || picking.next.has(id));
  return {
    class: [isOpen ? "legal" : !isSelected && "idle"],
    "aria-pressed": isSelected,
    "aria-description": isOpen || isSelected ? undefined : "Not part of a legal move",
    "data-key": id,
    onClick,
  };
}

/** A thing that may stand for many, as a stack does. Each press takes one more. @param {Picking} picking @param {string} id */
export function pressable(picking, id) {
  const isSelected = picking.count(id) > 0;
  return propsFor(picking, id, isSelected, () =>
    picking.press(id, isSelected && !picking.next.has(id)),
  );
}

/**
 * One of several that are alike and lie side by side. The very one that is pressed is raised.
 * @param {Picking} picking @param {string} id @param {number} copy @param {number} copies
 */
export function pressableCopy(picking, id, copy, copies) {
  const pressed = pressedCopies.get(picking) ?? new Map();
  pressedCopies.set(picking, pressed);
  const every = Array.from({ length: copies }, (_, n) => n);
  const selected = [...new Set([...(pressed.get(id) ?? []), ...every])].slice(0, picking.count(id));
  const isSelected = selected.includes(copy);
  const props = propsFor(picking, id, isSelected, () => {
    pressed.set(
      id,
      isSelected ? [...selected.filter((x) => x !== copy), copy] : [copy, ...selected],
    );
    picking.press(id, isSelected);
  });
  return isSelected ? { ...props, class: [] } : props;
}

/** Whether a thing has any part in the decision. @param {Picking | null} picking @param {string} id @returns {picking is Picking} */
export const isInPlay = (picking, id) =>
  Boolean(picking && (picking.first.has(id) || picking.next.has(id) || picking.count(id)));
