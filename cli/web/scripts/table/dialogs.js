// @ts-check
// Modal dialogs.

import { render } from "preact";

import { button, find, h } from "#table/dom.js";
import { settle } from "#table/guard.js";

/**
 * @param {string} title @param {(close: () => void) => Markup} content
 * @returns {Promise<void>} Once it has been closed.
 */
export function showDialog(title, content, { isWide = false } = {}) {
  const dialog = document.createElement("dialog");
  const close = () => dialog.close();
  dialog.classList.toggle("wide", isWide);
  dialog.ariaLabel = title;
  dialog.onclick = (event) => void (event.target === dialog && close());
  const heading = h(
    "header",
    {},
    h("h2", {}, title),
    button("×", close, { "aria-label": "Close" }),
  );
  render([heading, h(".content", { tabindex: 0 }, content(close))], dialog);
  document.body.append(dialog);
  dialog.showModal();
  (find(".primary", dialog) ?? find(".content", dialog))?.focus({ preventScroll: true });
  settle();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      settle();
      resolve();
    };
  });
}

/** @param {string} label @param {() => unknown} act */
export const mainButton = (label, act) => button(label, act, { class: ["primary"] });

/** @param {string} title @param {string[]} sentences */
export const showMessage = (title, sentences) =>
  showDialog(title, (close) => [
    sentences.map((sentence) => h("p", {}, sentence)),
    h(".buttons", {}, mainButton("OK", close)),
  ]);

/** Whether the answer is yes. @param {string} action @param {string} consequence */
export async function confirmed(action, consequence) {
  let isAgreed = false;
  await showDialog(`${action}?`, (close) => [
    h("p", {}, consequence),
    h(
      ".buttons",
      {},
      button("Cancel", close),
      mainButton(action, () => ((isAgreed = true), close())),
    ),
  ]);
  return isAgreed;
}

/** Each item closes the menu. @param {(false | [label: string, act: () => unknown])[]} items @param {Markup} more */
export const showMenu = (items, more) =>
  showDialog("Menu", (close) =>
    h(
      ".menu",
      {},
      items.map((item) => item && button(item[0], () => (close(), item[1]()))),
      more,
    ),
  );
