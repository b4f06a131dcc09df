// @ts-check
// A game as one viewer has seen it. Each frame is spread into moments, one for each thing said.

import { AT_THE_START, BEFORE, accountOf, causeOf, since } from "#frames/ledger.js";
import { marksAfter } from "#frames/marks.js";
import {
  NO_NEWS,
  afterTransfer,
  canSee,
  playOf,
  reconciled,
  transferIn,
} from "#frames/transfers.js";
import { belongsTo, readView } from "#frames/view.js";
import { wildsIn } from "#frames/wilds.js";
import { eventText, numbersIn, splitEvents } from "#frames/words.js";

const SPOKEN = ["round", "move", "say", "detail", "ending"];
const OF_PIECES = ["put", "slid", "cleared", "laid"];
const RESULT_LINES = 3;

/**
 * @typedef {{ changes: GameEvent[], lastRound: Account | null, isRoundOpen: boolean }} Books
 * @typedef {{ frame: Frame, moments: Moment[], last: Moment, books: Books }} Passage
 */

export class Story {
  /** @param {Game} game @param {number} viewer */
  constructor(game, viewer) {
    this.game = game;
    this.viewer = viewer;
    /** @type {Passage[]} */
    this.passages = [];
    /** @type {Line[]} */
    this.log = [];
  }

  /** @param {Frame} frame */
  add(frame) {
    const { passages, log } = this;
    if (passages[frame.index]?.frame !== frame) {
      passages.length = frame.index;
      log.length = passages.at(-1)?.last.told ?? 0;
      passages.push(new Telling(this, frame).passage());
    }
    return passages[frame.index];
  }

  /** The rounds that have been scored, up to a frame. @param {number} index */
  resultsTo(index) {
    const moments = this.passages.slice(0, index + 1).flatMap((passage) => passage.moments);
    return moments.flatMap(({ result }) => result ?? []);
  }
}

/** One frame's events, as they are gone through. */
class Telling {
  /** @param {Story} story @param {Frame} frame */
  constructor({ game, viewer, passages, log }, frame) {
    this.game = game;
    this.viewer = viewer;
    this.log = log;
    this.frame = frame;
    this.events = splitEvents(game, frame.events);
    const earlier = passages.at(-1);
    this.final = frame.view.length || !earlier ? readView(game, frame.view) : earlier.last.view;
    this.before = earlier?.last ?? openingMoment(game, this.final);
    this.isFirst = !earlier;
    /** @type {Books} */
    this.books = { changes: [], lastRound: null, isRoundOpen: false, ...earlier?.books };
    this.now = { ...this.before, ...nothingNew() };
    this.mover = this.before.view.toMove;
    /** @type {Moment[]} */
    this.moments = [];
    /** @type {GameEvent[]} */
    this.parts = [];
    /** @type {[number, number][]} */
    this.wilds = [];
    /** @type {RoundResult["shown"]} */
    this.shown = [];
  }

  /** @returns {Passage} */
  passage() {
    const { game, frame, final, before } = this;
    for (const event of this.events) this.follow(event);
    const parts = splitEvents(game, frame.scoreParts);
    const isCutShort = final.ending && this.books.isRoundOpen && this.books.lastRound;
    this.closeRound(isCutShort && !this.parts.length ? parts : this.parts);
    const account = parts.length ? accountOf(game, this.books.changes, parts) : null;
    const last = {
      ...this.now,
      view: final,
      account,
      zones: this.now.zones.map((news, at) => reconciled(news, final.zones[at])),
      marks: this.isFirst ? before.marks : marksAfter(game, before, final, this.events),
    };
    if (account && before.account && !game.score?.counter) {
      last.gains = since(account, before.account)
        .rows.slice(1)
        .flatMap(([reason, row]) => row.map((points, seat) => ({ seat, points, reason })))
        .filter((gain) => gain.points);
    }
    return { frame, moments: [...this.moments, last], last, books: this.books };
  }

  cut() {
    this.moments.push(this.now);
    this.now = { ...this.now, ...nothingNew() };
  }

  /** @param {Partial<View>} changes */
  see(changes) {
    this.now.view = { ...this.now.view, ...changes };
  }

  /** @param {GameEvent} event */
  follow(event) {
    const { kind, template } = event;
    if (kind === "score") return void this.parts.push(event);
    this.closeRound(this.parts);
    // A move's own cards and pieces go with its words. Anything else is seen afterwards.
    const isPartOfMove =
      kind === "unspoken" || (kind === "note" && OF_PIECES.includes(template.topic));
    const startsAnother = SPOKEN.includes(kind) || (!isPartOfMove && template.topic === "moved");
    if (startsAnother && (this.now.lines.length || this.now.result) && !this.isFirst) this.cut();
    if (kind === "question") this.now.question = eventText(this.game, event);
    if (kind === "repeat") this.now.repeat = eventText(this.game, event);
    if (kind === "failure") this.now.failure = event;
    if (kind === "move") this.announce(event);
    if (kind === "round") this.beginRound(event);
    if (template.form === "change") this.count(event);
    if (!this.isFirst) this.apply(event);
    if (SPOKEN.includes(kind)) {
      const line = {
        kind,
        text: eventText(this.game, event),
        seat: this.mover,
        isScore: this.isScore(event),
      };
      this.now.told = this.log.push(line);
      this.now.lines = [...this.now.lines, line];
    }
  }

  /** @param {GameEvent} event */
  announce(event) {
    const { game, now } = this;
    const [opener] = event.template.parts;
    const lastMover = this.log.findLast((line) => line.kind === "move")?.seat;
    if (Array.isArray(opener) && opener[1] === "player") [this.mover] = numbersIn(event);
    const earlier = lastMover === this.mover ? now.said[this.mover] : [];
    const isNews = !earlier.length || event.template.topic !== "declined";
    const said = isNews ? [...new Set([...earlier, eventText(game, event)])].slice(-2) : earlier;
    now.said = now.said.map((others, seat) => (seat === this.mover ? said : others));
    now.question = now.repeat = "";
    this.wilds = wildsIn(game, event);
    const isOwn = this.mover === this.viewer || this.viewer >= game.players;
    const isNewTurn = lastMover !== this.mover;
    if (isOwn && isNewTurn)
      now.zones = now.zones.map((news) => ({ ...news, fresh: [], gone: null }));
  }

  /** @param {GameEvent} event */
  beginRound(event) {
    this.books.isRoundOpen = true;
    if (!this.isFirst) this.see({ round: numbersIn(event)[0] });
  }

  /** @param {GameEvent[]} parts */
  closeRound(parts) {
    if (!parts.length) return;
    const { game, books } = this;
    const total = accountOf(game, books.changes, parts);
    const account = since(total, books.lastRound);
    Object.assign(books, { lastRound: total, isRoundOpen: false });
    this.parts = [];
    if (account.rows.every(([label]) => label === BEFORE || label === AT_THE_START)) return;
    const told = this.log.slice(this.before.told).filter((line) => line.kind !== "detail");
    const lines = told.slice(-RESULT_LINES);
    this.now.result = { round: this.now.view.round, account, lines, shown: this.shown };
  }

  /** @param {GameEvent} event */
  isScore(event) {
    const { values, score } = this.game;
    return event.template.form === "change" && values[numbersIn(event)[0]].name === score?.counter;
  }

  /** @param {GameEvent} event */
  count(event) {
    const { game, now } = this;
    const [index, value, was] = numbersIn(event);
    this.books.changes = [...this.books.changes, event];
    if (this.isFirst || !this.isScore(event) || !now.view.scores) return;
    const seats = [...game.seats.keys()].filter(
      (seat) => game.values[index].per === "game" || belongsTo(game, game.values[index], seat),
    );
    this.see({ scores: now.view.scores.map((old, seat) => (seats.includes(seat) ? value : old)) });
    now.gains = seats.map((seat) => ({ seat, points: value - was, reason: causeOf(game, event) }));
  }

  /** @param {GameEvent} event */
  apply(event) {
    const { game, now, final } = this;
    const [{ topic }, [first, second]] = [event.template, numbersIn(event)];
    if (topic === "moved") this.transfer(transferIn(event));
    if (topic === "changed" || topic === "rolled")
      this.see({ values: now.view.values.with(first, second) });
    if (topic === "rolled" || topic === "dice") now.hasRolled = true;
    if (topic === "slid") now.slides = [...now.slides, [first, second]];
    if (topic === "shown" && event.slots[1].kind === "list") {
      this.shown = [...this.shown, { zone: first, faces: event.slots[1].values }];
    }
    if (topic === "gathered") {
      this.see({ zones: game.zones.map(() => ({ size: 0, stack: [], known: [], possible: [] })) });
      now.zones = now.zones.map(({ wasUsed }) => ({ ...NO_NEWS, wasUsed }));
      now.said = now.said.map(() => []);
    }
    if (topic === "goods" || topic === "dice") {
      const holders = event.slots.filter((slot) => slot.names === "goods");
      const names = holders.map((slot) => game.values[slot.values[0]].name);
      const isHeld = (/** @type {number} */ at) => names.includes(game.values[at].name);
      this.see({ values: now.view.values.map((old, at) => (isHeld(at) ? final.values[at] : old)) });
    }
    if (OF_PIECES.includes(topic)) {
      const tiles = 2 * (game.board?.tiles?.designs.length ?? 0);
      const values = [...final.values.slice(0, tiles), ...now.view.values.slice(tiles)];
      this.see({ cells: final.cells, values });
      now.marks = marksAfter(game, this.before, final, this.events);
    }
  }

  /** @param {Moment["flights"][0]} transfer */
  transfer(transfer) {
    const { game, now } = this;
    const { from, to } = transfer;
    const zones = afterTransfer(game, now.view.zones, transfer);
    this.see({ zones });
    now.flights = [...now.flights, transfer];
    // A card that is shown on its way to a player's zone is being played, and not scored.
    if (game.zones[to].per === "player")
      this.shown = this.shown.filter(({ zone }) => zone !== from);

    const [source, target] = [game.zones[from], game.zones[to]];
    const faces = transfer.faces.filter((face) => face >= 0);
    const isCleared = source.role === "plays" && !source.isPile && !zones[from].size;
    const gone = isCleared ? { plays: now.zones[from].plays, to } : null;
    now.zones = now.zones.with(from, { ...reconciled(now.zones[from], zones[from]), gone });

    const news = now.zones[to];
    const play = playOf(game, faces, target.role === "plays" ? this.mover : null, this.wilds);
    const isReceived = target.per === "player" && canSee(game, this.viewer, to);
    now.zones = now.zones.with(to, {
      plays: faces.length ? [...news.plays, play] : news.plays,
      fresh: isReceived ? [...news.fresh, ...faces] : [],
      gone: null,
      wasUsed: true,
    });
  }
}

/** @returns {Pick<Moment, "lines" | "flights" | "slides" | "hasRolled" | "gains" | "result">} */
const nothingNew = () => ({
  lines: [],
  flights: [],
  slides: [],
  hasRolled: false,
  gains: [],
  result: null,
});

/** @param {Game} game @param {View} view @returns {Moment} */
const openingMoment = (game, view) => ({
  ...nothingNew(),
  view,
  zones: game.zones.map(() => NO_NEWS),
  marks: new Map(),
  said: game.seats.map(() => []),
  told: 0,
  account: null,
  failure: null,
  question: "",
  repeat: "",
});
