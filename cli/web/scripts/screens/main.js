// @ts-check
// Where the exported page starts.

import { Page } from "#screens/page.js";
import { find } from "#table/dom.js";

export const page = new Page();

find("#page")?.replaceChildren();
await page.open();

addEventListener("keydown", (event) => page.press(event));
addEventListener("resize", () => page.screen && "draw" in page.screen && page.screen.draw());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer?.files ?? [];
  if (file) page.openFile(file);
});
