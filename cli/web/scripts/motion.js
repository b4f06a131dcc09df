// Showing what a move did, by letting cards and pieces travel to where they now are.

const TRAVEL = { duration: 300, easing: "cubic-bezier(.2, .7, .3, 1)" };

function travel(element, source, start = {}) {
  const centre = (each) => {
    const { left, top, width, height } = each.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  };
  const [[x, y], [fromX, fromY]] = [centre(element), centre(source ?? element)];
  element.animate([{ translate: `${fromX - x}px ${fromY - y}px`, ...start, offset: 0 }], TRAVEL);
}

export function animate(table, { frame }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const mover = table.querySelector(`[data-seat="${frame.step.seat}"]`);
  for (const card of table.querySelectorAll("[data-zone] .fresh")) {
    const { cameFrom } = frame.zones[card.closest("[data-zone]").dataset.zone];
    travel(card, table.querySelector(`[data-zone="${cameFrom}"]`) ?? mover, {
      scale: 0.6,
      opacity: 0.3,
    });
  }
  const start = table.querySelector(`[data-key="cell ${frame.slid}"]`);
  for (const piece of table.querySelectorAll(".changed > .piece")) {
    if (start) travel(piece, start);
    else travel(piece, null, { scale: piece.parentElement.matches(".turned") ? "0 1" : 0.2 });
  }
  for (const die of table.querySelectorAll(".die")) {
    if (frame.step.events.some((event) => event.kind === "chance"))
      travel(die, null, { rotate: "-200deg" });
  }
}
