// @ts-check
// Telling someone what has happened to their connection, their request or their turn.

import { render } from "preact";

import { showMessage } from "#table/dialogs.js";
import { button, find, h } from "#table/dom.js";
import { drawPage } from "#table/table.js";

const TURN_ICON = `data:image/svg+xml,${encodeURIComponent(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='#f6a91c'/></svg>",
)}`;

const icon = find("link[rel=icon]");
const usualIcon = icon?.getAttribute("href") ?? "";
const banners = document.body.appendChild(document.createElement("div"));
banners.id = "banners";
/** @type {Map<string, Markup>} */
const shown = new Map();

/** It stays until it is given no content. @param {string} name @param {Markup} content */
export function setBanner(name, content) {
  shown.set(name, content);
  const banner = (/** @type {[string, Markup]} */ [key, words]) =>
    words && h(`.banner.${key}`, { key, role: "status" }, words);
  render([...shown].map(banner), banners);
}

/** @param {boolean} isConnected */
export const showConnection = (isConnected) =>
  setBanner(
    "offline",
    !isConnected && h("span.busy", {}, "The server cannot be reached. Trying again"),
  );

/** @param {unknown} refusal */
export const showRefusal = (refusal) =>
  showMessage("That was not done", [/** @type {Error} */ (refusal).message]);

/** In place of the whole page. @param {string} words */
export function showDeadEnd(words) {
  for (const name of shown.keys()) setBanner(name, null);
  markTab("nightdsl");
  const again = button("Try again", () => location.reload());
  drawPage(h("main.setting-up", {}, h(".setup.dead-end", {}, h("p.aim", {}, words), again)));
}

/** For someone who is looking at another tab. @param {string} title @param {string} call */
export function markTab(title, call = "") {
  document.title = call ? `● ${call} · ${title}` : title;
  const wanted = call ? TURN_ICON : usualIcon;
  if (icon?.getAttribute("href") !== wanted) icon?.setAttribute("href", wanted);
}

/** @param {string} label @param {string} address */
export function linkField(label, address) {
  const select = (/** @type {Event} */ event) =>
    /** @type {HTMLInputElement} */ (event.target).select();
  const copy = (/** @type {Event & { target: HTMLElement }} */ { target }) => {
    target.parentElement?.querySelector("input")?.select();
    // `navigator.clipboard` is not there for a plain `http:` address on a home network.
    if (document.execCommand("copy")) target.dataset.done = "";
  };
  return h(
    ".link",
    { key: address },
    h("input", { readonly: true, value: address, "aria-label": label, onFocus: select }),
    h("button", { onClick: copy }, "Copy"),
  );
}
