// @ts-check
// The thread on which bots think. It is sent the module once, and then positions.
// A worker has no import map, so it is told where machine.js is.

/** @type {Promise<import("#local/machine.js").Machine>} */
let machine;

self.onmessage = async ({ data }) => {
  if (data.wasm) {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(data.wasm));
    machine = import(data.address).then(({ Machine }) => new Machine(instance, data.memory));
  } else {
    self.postMessage((await machine).think(data));
  }
};

export {};
