// @ts-check
// A `Table` whose game is run by a server. It has only the frames that the server has sent.

import { unsent } from "#frames/updates.js";
import { showRefusal } from "#online/notices.js";

const MOST_ATTEMPTS = 1000; // that the server takes
const OVERTAKEN = ["stale", "not-your-turn"];

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @implements {Table} */
export class RemoteTable {
  /** @param {import("#online/link.js").Link} link @param {Game} game */
  constructor(link, game) {
    this.link = link;
    this.game = game;
    this.viewer = game.onlooker;
    /** @type {number[]} */
    this.people = [];
    /** @type {Table["company"]} */
    this.company = undefined;
    /** @type {Frame[]} */
    this.all = [];
    /** @type {Now} */
    this.now = { decision: null, canUndo: false };
    this.version = 0;
    this.changes = new EventTarget();
  }

  /** After a break everything is sent again. What is the same must not disturb a player. @param {News} news */
  hear({ frames = [], now = this.now }) {
    const kept = frames.map((x) => (isSame(x, this.all[x.index]) ? this.all[x.index] : x));
    const all = kept.length ? [...this.all.slice(0, kept[0].index), ...kept] : this.all;
    if (!unsent(all, this.all).length && isSame(now, this.now)) return;
    Object.assign(this, { all, now });
    this.changed();
  }

  changed() {
    this.version++;
    this.changes.dispatchEvent(new Event("change"));
  }

  /** @param {number} _ @param {AbortSignal} signal @returns {AsyncGenerator<Update>} */
  async *frames(_, signal) {
    /** @type {Frame[]} */
    let sent = [];
    while (!signal.aborted) {
      const { version, all, now } = this;
      const fresh = unsent(all, sent);
      sent = all;
      for (const frame of fresh.length ? fresh : all.slice(-1))
        yield { frame, now: frame === all.at(-1) ? now : null };
      if (version !== this.version) continue;
      await new Promise((go) =>
        this.changes.addEventListener("change", go, { once: true, signal }),
      );
    }
  }

  /** @template T @param {string} ask @param {object} fields @param {T} otherwise @returns {Promise<T>} */
  async ask(ask, fields, otherwise) {
    try {
      return await this.link.ask(ask, fields);
    } catch (refusal) {
      if (!OVERTAKEN.includes(/** @type {Error} */ (refusal).name)) showRefusal(refusal);
      return otherwise;
    }
  }

  /** @param {number[]} codes @param {{ ticket?: number, seconds: number }} answering */
  async play(codes, answering) {
    const { version } = this;
    await this.ask("play", { codes, ...answering }, null);
    if (version === this.version) this.changed(); // It was refused, so the question is put again.
  }

  /** @param {number[][]} ways @param {boolean} isMeant @returns {Promise<Outlook[]>} */
  explore(ways, isMeant) {
    const nowhere = ways.map(() => ({ isWhole: false, next: [], refusal: null }));
    return this.ask("explore", { ways, is_meant: isMeant }, nowhere);
  }

  /** @param {{ code: number, faces: number[] }[]} attempts @returns {Promise<number[]>} */
  whyNot(attempts) {
    return this.ask("why", { attempts: attempts.slice(0, MOST_ATTEMPTS) }, []);
  }

  /** @returns {Promise<number[]>} */
  hint() {
    return this.ask("hint", {}, []);
  }

  async undo() {
    await this.ask("undo", { ticket: this.now.ticket }, null);
  }
}
