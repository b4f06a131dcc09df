// Shrinking the cards until the whole table is on the screen, where that can be done.

const SMALLEST = 0.72;
const NOTCH = 0.07;
// Cards that changed size with every move would be tiring, so they grow only by this much or more.
const WORTH_GROWING = 0.2;

let fitted = 1;

export function fit(table, { isAfresh = false } = {}) {
  const overflowsAt = (scale) => {
    table.style.setProperty("--fit", scale);
    return table.scrollHeight > table.clientHeight;
  };
  if (isAfresh) fitted = 1;
  else if (fitted < 1 - WORTH_GROWING && !overflowsAt(fitted + WORTH_GROWING))
    fitted += WORTH_GROWING;
  while (overflowsAt(fitted) && fitted - NOTCH >= SMALLEST - NOTCH / 2) fitted -= NOTCH;
}
