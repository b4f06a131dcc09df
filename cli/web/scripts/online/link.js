// @ts-check
// The connection to the server, which mends itself. cli/server/messages.py has the requests.

const FIRST_RETRY = 250; // milliseconds, as are the rest
const LAST_RETRY = 4000;
const HEARTBEAT = 8000;
const TOO_FAST_WAIT = 500;
const BUSY_BEATS = 15; // of silence, while the server works on something slow
const QUICK = ["sync", "play", "explore", "why", "consent", "note", "rate", "sit", "tables"];
const TOO_LARGE = 1009; // a WebSocket's status

export class Refused extends Error {
  /** @param {{ name: string, message: string }} refusal */
  constructor({ name, message }) {
    super(message);
    this.name = name;
  }
}

/**
 * @typedef {object} Listener
 * @property {(news: News) => void} hear
 * @property {(isConnected: boolean) => void} notice
 * @property {(refusal: Refused) => void} giveUp
 * @typedef {{ ask: string, text: string, isRepeatable: boolean, resolve: (answer: any) => void, reject: (error: Refused) => void }} Pending
 */

export class Link {
  /** @param {{ key: string, token?: string }} keys @param {Listener} listener */
  constructor(keys, listener) {
    this.keys = keys;
    this.listener = listener;
    this.edition = "";
    /** @type {Map<number, Pending>} */
    this.pending = new Map();
    this.asked = 0;
    /** Heartbeats since anything was heard. */
    this.silence = 0;
    this.retry = FIRST_RETRY;
    this.isConnected = this.isOver = false;
    this.socket = this.connect();
    setInterval(() => this.beat(), HEARTBEAT);
  }

  connect() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
    const { keys, edition } = this;
    socket.onopen = () => socket.send(JSON.stringify({ id: 0, ask: "hello", ...keys, edition }));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.lose(code);
    return socket;
  }

  /** @param {number} [code] */
  lose(code) {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.isConnected = false;
    if (this.isOver) return;
    const message =
      code === TOO_LARGE
        ? "That was more than the server takes in one message."
        : "The connection was lost. See whether it was done before you try again.";
    for (const [id, { isRepeatable, reject }] of this.pending) {
      if (isRepeatable && code !== TOO_LARGE) continue;
      this.pending.delete(id);
      reject(new Refused({ name: "lost", message }));
    }
    this.listener.notice(false);
    setTimeout(() => (this.socket = this.connect()), this.retry * (0.5 + Math.random()));
    this.retry = Math.min(LAST_RETRY, 2 * this.retry);
  }

  /** A phone that has changed networks is never told that its connection has gone. */
  beat() {
    if (!this.isConnected) return;
    const isBusy = [...this.pending.values()].some(({ ask }) => !QUICK.includes(ask));
    if (++this.silence > (isBusy ? BUSY_BEATS : 1)) return this.lose();
    if (!this.pending.size) this.ask("sync").catch(() => {});
  }

  /** @param {News & { id?: number, answer?: unknown, refusal?: { name: string, message: string } }} message */
  receive({ id, answer, refusal, ...news }) {
    this.silence = 0;
    this.edition = news.game?.edition ?? this.edition;
    if (id === undefined && refusal) {
      this.isOver = true;
      return this.listener.giveUp(new Refused(refusal));
    }
    if (id === 0) {
      [this.isConnected, this.retry] = [true, FIRST_RETRY];
      for (const { text } of this.pending.values()) this.socket.send(text);
    }
    if (Object.keys(news).length) this.listener.hear(news);
    if (id === 0) this.listener.notice(true);
    const waiting = this.pending.get(id ?? 0);
    if (!id || !waiting) return;
    if (refusal?.name === "too-fast")
      return void setTimeout(() => this.pending.has(id) && this.send(waiting.text), TOO_FAST_WAIT);
    this.pending.delete(id);
    if (refusal) waiting.reject(new Refused(refusal));
    else waiting.resolve(answer);
  }

  /** @param {string} text */
  send(text) {
    if (this.isConnected) this.socket.send(text);
  }

  /**
   * Rejects with `Refused`. It is sent again after a break, unless twice would not count as once.
   * @param {string} ask @returns {Promise<any>}
   */
  ask(ask, fields = {}, isRepeatable = true) {
    const id = ++this.asked;
    const text = JSON.stringify({ id, ask, ...fields });
    return new Promise((resolve, reject) => {
      this.pending.set(id, { ask, text, isRepeatable, resolve, reject });
      this.send(text);
    });
  }
}
