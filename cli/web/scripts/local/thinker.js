// Asking a bot for a move, without holding up the page.

import { Machine } from "#local/machine.js";

export class Thinker {
  constructor() {
    this.worker = null;
    this.game = null;
    this.isBusy = false;
  }

  // Resolves to a move's code. A question that is followed by `stop` or another is never answered.
  ask(game, question) {
    if (this.game !== game) this.dismiss();
    this.stop();
    this.game = game;
    this.isBusy = true;
    return new Promise((resolve) => {
      const answer = (code) => {
        this.isBusy = false;
        resolve(code);
      };
      // Some previews and embedded browsers allow no workers. A pause is better than no game.
      const thinkHere = async () => {
        this.dismiss();
        const instance = await WebAssembly.instantiate(game.module);
        answer(new Machine(instance, game.memory).think(question));
      };
      try {
        this.worker ??= this.hire(game);
      } catch {
        thinkHere();
        return;
      }
      this.worker.onmessage = ({ data }) => answer(data);
      this.worker.onerror = thinkHere;
      this.worker.postMessage(question);
    });
  }

  hire(game) {
    const worker = new Worker(import.meta.resolve("#local/worker.js"), { type: "module" });
    const address = import.meta.resolve("#local/machine.js");
    worker.postMessage({ wasm: game.wasm, memory: game.memory, address });
    return worker;
  }

  // A search cannot be interrupted, so its thread is ended.
  stop() {
    if (this.isBusy) this.dismiss();
    this.isBusy = false;
  }

  dismiss() {
    this.worker?.terminate();
    this.worker = null;
  }
}
