// Run by `make scripts`, which puts the tools in build/js.

import { createRequire } from "node:module";

const js = createRequire(new URL("../../build/js/", import.meta.url))("@eslint/js");

export default [js.configs.recommended];
