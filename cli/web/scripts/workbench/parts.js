// @ts-check
// Small things that several of the panel's tabs show.

import { mainButton, showDialog } from "#table/dialogs.js";
import { button, find, h, typedIn } from "#table/dom.js";

export const QUIET = { class: ["quiet"] };

/** Names in a report's sentences stand between backquotes. @param {string} text */
export const withNames = (text) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** The words that a line of `^` points at are picked out, so that long lines can wrap. @param {string[]} lines */
const marked = (lines) =>
  lines.map((line, at) => {
    const carets = /^( *\| *)(\^+)$/.exec(lines[at + 1] ?? "");
    if (!carets) return !/^ *\| *\^+$/.test(line) && `${line.trim()}\n`;
    const [from, to] = [carets[1].length, carets[0].length];
    return [line.slice(0, from), h("mark", {}, line.slice(from, to) || " "), `${line.slice(to)}\n`];
  });

/** As a terminal shows it: a message, and then the lines that it is about. @param {string} text */
export function diagnostic(text) {
  const [first, ...rest] = text.split("\n");
  const isQuoted = (/** @type {string} */ line) => /^\s*\d* \| |^ {2}\S.*:\d+/.test(line);
  return h(
    ".diagnostic",
    { class: [first.startsWith("warning") && "warning"] },
    h("b", {}, withNames(first.replace(/^\w+(\[[\w-]+\])?: /, ""))),
    rest.some(isQuoted) && h("pre", {}, marked(rest.filter(isQuoted))),
    rest.filter((line) => line && !isQuoted(line)).map((line) => h("p", {}, withNames(line))),
  );
}

/** @param {Finding[]} findings */
export const findingList = (findings = []) =>
  h(
    "ul.findings",
    {},
    findings.map(({ text, tone, caveat }) =>
      h(`li.${tone}`, {}, withNames(text), caveat && h("p.aside", {}, withNames(caveat))),
    ),
  );

/** Null if it is cancelled. @param {string} title @param {string} words @param {string} action */
export async function askForName(title, words, action) {
  let [name, isAgreed] = ["", false];
  const closed = showDialog(title, (close) => {
    const agree = () => ((isAgreed = true), close());
    return h(
      "form.menu",
      { onSubmit: (/** @type {Event} */ event) => (event.preventDefault(), agree()) },
      h("p", {}, words),
      h("input", {
        "aria-label": "Name",
        maxlength: 80,
        onInput: (/** @type {Event} */ event) => (name = typedIn(event)),
      }),
      h(".buttons", {}, button("Cancel", close), mainButton(action, agree)),
    );
  });
  find("dialog input")?.focus();
  await closed;
  return isAgreed ? name : null;
}
