// @ts-check
// Shrinking the cards until the whole table is on the screen, where that can be done.

const SMALLEST = 0.72;
const NOTCH = 0.07;
// Cards that changed size with every move would be tiring, so they grow only by this much or more.
const WORTH_GROWING = 0.2;

let fitted = 1;

/** Each try lays the table out again, so there are as few as can be. @param {HTMLElement} table */
export function fit(table, { isAfresh = false, mayGrow = false } = {}) {
  const excessAt = (/** @type {number} */ scale) => {
    table.style.setProperty("--fit", String(scale));
    return table.scrollHeight / table.clientHeight;
  };
  if (isAfresh) fitted = 1;
  let excess = excessAt(fitted);
  if (excess <= 1 && mayGrow && fitted < 1 - WORTH_GROWING) {
    if (excessAt(fitted + WORTH_GROWING) <= 1) fitted += WORTH_GROWING;
    else table.style.setProperty("--fit", String(fitted));
  }
  while (excess > 1 && fitted > SMALLEST) {
    fitted = Math.max(SMALLEST, Math.min(fitted - NOTCH, fitted / excess));
    excess = excessAt(fitted);
  }
}
