// The compiled module: its arrays, its functions, and the integers that they emit.

export class Machine {
  constructor(instance, memory) {
    this.functions = instance.exports;
    this.memory = memory;
    /** The step of a match that it has last been brought to. @type {object | null} */
    this.holds = null;
  }

  // Memory grows with the events, so a view of it is good only until the next call.
  array(name) {
    const [address, length] = this.memory.arrays[name];
    return new BigInt64Array(this.functions.memory.buffer, address, length);
  }

  call(name, ...args) {
    const result = Number(this.functions[name](...args.map(BigInt)));
    const waiting = this.array("emitted");
    const { buffer } = this.functions.memory;
    const emitted = new BigInt64Array(buffer, this.memory.eventsAt, Number(waiting[0]));
    waiting[0] = 0n;
    return { result, emitted: Array.from(emitted, Number), halted: this.array("halted")[0] !== 0n };
  }

  think({ block, simulations, seed, decided }) {
    this.array("state").set(block);
    return this.call("think", simulations, seed, decided).result;
  }
}
