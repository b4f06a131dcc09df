// @ts-check
// A short way to write markup for Preact. Strings are always text, and never parsed as HTML.

import { h as element } from "preact";

/**
 * @param {string} selector A tag and its classes, such as `span.card`. The usual tag is `div`.
 * @param {Props} props `class` is a list, and `vars` are CSS variables.
 * @param {...Markup} children
 */
export function h(selector, { class: more = [], vars = {}, ...props } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, .../** @type {unknown[]} */ (more)].filter(Boolean).join(" ");
  const style = Object.fromEntries(Object.entries(Object(vars)).map(([x, y]) => [`--${x}`, y]));
  const type = tag === "button" ? "button" : undefined;
  return element(tag || "div", { type, class: names || undefined, style, ...props }, ...children);
}

/** @param {string} label @param {() => unknown} onClick @param {Props} props */
export const button = (label, onClick, props = {}) =>
  h("button", { key: label, onClick: () => onClick(), ...props }, label);

/**
 * @template T
 * @param {[value: T, label: string][]} choices @param {T} chosen @param {(value: T) => void} choose
 * @param {Props} props
 */
export function dropdown(choices, chosen, choose, props = {}) {
  const options = choices.map(([, label], at) => h("option", { value: at }, label));
  const onChange = (/** @type {Event} */ event) => choose(choices[Number(typedIn(event))][0]);
  const value = choices.findIndex(([each]) => each === chosen);
  return h("select", { value, onChange, ...props }, options);
}

/** @param {Event} event */
export const typedIn = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement | null} */
export const find = (selector, root = document) => root.querySelector(selector);

/** @param {string} selector @param {EventTarget | null} target @returns {HTMLElement | null} */
export const around = (selector, target) =>
  target instanceof Element ? target.closest(selector) : null;

export const isNarrow = () => matchMedia("(max-width: 700px), (max-height: 480px)").matches;

/** As a download. @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
