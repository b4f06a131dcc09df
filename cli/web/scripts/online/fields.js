// @ts-check
// Fields for a game's options.

import { capital, spaced } from "#frames/words.js";
import { dropdown, h, typedIn } from "#table/dom.js";

/** @type {Record<string, string>} */
const SWITCH = { true: "yes", false: "no" };

/** @param {string} value @param {(value: string) => void} change @param {Props} props */
export const numberField = (value, change, props = {}) =>
  h("input", {
    key: value,
    type: "number",
    defaultValue: value,
    onChange: (/** @type {Event} */ event) => change(typedIn(event)),
    ...props,
  });

/** @param {Setting} setting @param {(value: string) => void} change */
export function settingField({ name, reason, value, choices }, change, isChanged = false) {
  const props = { "data-setting": name };
  const labelled = choices.map(
    (x) => /** @type {[string, string]} */ ([x, SWITCH[x] ?? spaced(x)]),
  );
  return h(
    "label.row.setting",
    { key: name, class: [isChanged && "changed"] },
    h("span", {}, capital(spaced(name)), h("small", {}, reason)),
    choices.length ? dropdown(labelled, value, change, props) : numberField(value, change, props),
  );
}
