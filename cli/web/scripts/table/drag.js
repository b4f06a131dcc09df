// @ts-check
// Dragging a card or a piece to its target, which is the same as pressing one and then the other.

import { around, find } from "#table/dom.js";

const SLACK = 10; // pixels that a press may wander
const DRAGGABLE = ":is(.card, .cell:has(.piece), .point):is(.legal, [aria-pressed=true])";

/** @param {import("#choosing/picking.js").Picking} picking @param {Element | null} under */
async function drop(picking, under) {
  await picking.queue;
  const [seat, zone] = [
    around("[data-seat]", under)?.dataset.seat,
    around("[data-zone]", under)?.dataset.zone,
  ];
  const target = [around("[data-key]", under)?.dataset.key, `zone ${zone}`, `seat ${seat}`].find(
    (id) => id && picking.next.has(id) && !id.startsWith("card"),
  );
  if (target) return picking.press(target, false);
  const choice = zone === undefined ? null : picking.droppedIn(Number(zone));
  if (choice) return picking.choose(choice);
  // A zone that is empty may not be drawn, so the far side of the table from the card stands for it.
  const [only, ...others] = picking.complete;
  const source = picking.game.zones[Number(picking.selection[0]?.split(" ")[1])];
  const isAcross =
    picking.selection[0]?.startsWith("card") &&
    around(source.per === "player" ? ".middle-table" : ".home", under);
  if (only && !others.length && isAcross) return picking.choose(only);
  const cell = around(".cell:not([aria-pressed])", under)?.dataset.key;
  if (cell) picking.press(cell, false);
}

/** @param {PointerEvent} start @param {import("#choosing/picking.js").Picking | null} picking */
export function mayDrag(start, picking) {
  const source = around(DRAGGABLE, start.target);
  if (!picking || !source || start.button) return;
  const dragging = new AbortController();
  const options = { signal: dragging.signal };
  const ghost = document.createElement("div");
  const end = () => (dragging.abort(), ghost.remove());
  addEventListener(
    "pointermove",
    ({ x, y }) => {
      if (!ghost.isConnected && Math.hypot(x - start.x, y - start.y) > SLACK) {
        ghost.append(
          (source.matches(".card") ? source : (find(".piece", source) ?? source)).cloneNode(true),
        );
        find("#flights")?.append(ghost);
        if (source.ariaPressed !== "true") source.click();
      }
      ghost.style.translate = `${x}px ${y}px`;
    },
    options,
  );
  addEventListener("pointercancel", end, options);
  addEventListener(
    "pointerup",
    ({ x, y }) => {
      if (ghost.isConnected) {
        // The click that ends a drag is no press.
        addEventListener("click", (event) => event.stopPropagation(), {
          capture: true,
          once: true,
          signal: AbortSignal.timeout(50),
        });
        drop(picking, document.elementFromPoint(x, y));
      }
      end();
    },
    options,
  );
}
