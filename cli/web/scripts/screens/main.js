// @ts-check
// Where the exported page starts.

import { attendTo } from "#screens/keys.js";
import { Page } from "#screens/page.js";
import { find } from "#table/dom.js";

export const page = new Page();

find("#page")?.replaceChildren();
await page.open();

attendTo(() => page.screen);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer?.files ?? [];
  if (file) page.openFile(file);
});
