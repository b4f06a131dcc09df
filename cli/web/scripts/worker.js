// The thread on which bots think. It is sent the module once, and then positions.

import { Machine } from "./machine.js";

let machine;

self.onmessage = ({ data }) => {
  if (data.wasm) {
    machine = new Machine(new WebAssembly.Instance(new WebAssembly.Module(data.wasm)), data.memory);
  } else {
    self.postMessage(machine.think(data));
  }
};
