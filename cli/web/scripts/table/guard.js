// @ts-check
// No press lands on a control that has only just appeared, as the second of a double tap would.

import { around } from "#table/dom.js";

const SETTLING = 350; // milliseconds; base.css turns the pointer away meanwhile

let timer = 0;

/** @param {"all" | "prompt"} what */
export function settle(what = "all") {
  const { dataset } = document.body;
  dataset.settling = dataset.settling === "all" ? "all" : what;
  clearTimeout(timer);
  timer = setTimeout(() => delete dataset.settling, SETTLING);
}

addEventListener(
  "keydown",
  (event) => {
    const { settling } = document.body.dataset;
    const isNew =
      settling && around(settling === "all" ? "main, .prompt, dialog" : ".prompt", event.target);
    if (["Enter", " "].includes(event.key) && (event.repeat || isNew)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
