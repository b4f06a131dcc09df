// @ts-check
// Passing keys, and changes of size, to whichever screen is shown.

import { around, find } from "#table/dom.js";

/** @param {() => PageScreen | null} shown */
export function attendTo(shown) {
  addEventListener("resize", () => shown()?.draw?.());
  addEventListener("keydown", (event) => {
    const isElsewhere =
      find("dialog[open]") ||
      around("textarea, .typing", event.target) ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey;
    if (isElsewhere) return;
    const tool = shown()?.tools?.find(({ label }) => label[0] === event.key?.toUpperCase());
    if (tool?.act && !around("input, select", event.target)) tool.act();
    else shown()?.press?.(event);
  });
}
