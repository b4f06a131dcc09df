// Run by `make scripts`, which puts the tools in build/js.

import { createRequire } from "node:module";

const require = createRequire(new URL("../../build/js/", import.meta.url));

export default [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: require("globals").browser } },
];
