// The page. It shows one screen at a time, and each has `carryOn`, `stop` and `press`:
//
//   setup.js    who plays
//   session.js  a game being played, on a match.js, with picking.js and prompt.js for its decisions
//   review.js   a game being stepped through
//
// The last two draw with table.js, from the frames that sight.js makes of one viewer's views.

import { button, h, redraw, showDialog, showMessage } from "./dom.js";
import { fit } from "./fit.js";
import { PAGE } from "./game.js";
import { toggleLog } from "./log.js";
import { Match } from "./match.js";
import {
  RECORD_BYTES,
  RecordError,
  decodeRecord,
  hasEarlierLibraries,
  readRecord,
  recordText,
} from "./record.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { Setup, paceField } from "./setup.js";
import { showSheet } from "./sheet.js";
import { everyKeptRecord, keptRecord } from "./storage.js";
import { Thinker } from "./thinker.js";

const SEEDS = 1_000_000; // A fresh seed is short enough to type again.

async function keptUnderEarlierLibraries() {
  for (const text of everyKeptRecord()) {
    if (await hasEarlierLibraries(text).catch(() => false)) return text;
  }
  return null;
}

class Page {
  thinker = new Thinker(PAGE.thinker);
  screen = null;
  session = null; // It waits while another screen is shown.

  async open() {
    const { opening } = PAGE;
    const kept = keptRecord() ?? (opening ? null : await keptUnderEarlierLibraries());
    // A kept game that cannot be read is passed over, and replaced only when another begins.
    const resumed = kept && (await readRecord(kept).catch(() => null));
    if (resumed && !resumed.doubts.length) this.session = new Session(resumed.match, this);
    if (opening && !opening.playsOn) this.reviewRecord(await readRecord(opening.record));
    else if (this.session) this.show(this.session);
    else if (resumed) this.reviewDiffering(resumed, kept);
    else if (opening) this.play((await readRecord(opening.record)).match);
    else this.setUp();
  }

  reviewRecord({ match, doubts }) {
    this.review(match);
    if (doubts.length) showMessage("The record and these rules differ", doubts);
  }

  // A kept game that an earlier release ran otherwise. It stays kept until another is played.
  reviewDiffering({ match, doubts }, kept) {
    this.show(new Review(match, this, match.people[0] ?? match.game.narrator));
    this.screen.goTo(match.end);
    showDialog("Your game was kept by an earlier nightdsl", (close) => [
      ...doubts.map((doubt) => h("p", {}, doubt)),
      h("p", {}, "You can step through it as far as these rules allow, and play on from there."),
      h(
        ".buttons",
        {},
        button("Step through", close, { class: ["primary"] }),
        button("Download it as it was", () => this.download(kept)),
      ),
    ]);
  }

  show(screen) {
    this.screen?.stop();
    this.screen = screen;
    document.body.className = screen instanceof Setup ? "setting-up" : "";
    screen.carryOn();
  }

  setUp() {
    this.show(new Setup(this, this.session?.match.seats));
  }

  begin(game, seats, seed = BigInt(Math.floor(Math.random() * SEEDS))) {
    this.play(new Match(game, { seed, seats }));
  }

  play(match) {
    this.session = new Session(match, this);
    this.show(this.session);
  }

  // A game that is still being played is shown as its player sees it, unless they ask for more.
  review(match) {
    const { session } = this;
    const isLive = match === session?.match && match.toMove >= 0;
    this.show(new Review(match, this, isLive ? session.viewer : match.game.narrator));
  }

  leaveReview() {
    if (this.session) this.show(this.session);
    else this.setUp();
  }

  // If only bots played, the reader takes the seat that is to move.
  playFrom(match, position) {
    const go = () => {
      match.rewind(position);
      if (!match.people.length) match.seats[match.toMove] = null;
      this.play(match);
    };
    const current = this.session?.match;
    if (!current || current.toMove < 0 || (current === match && position === match.end))
      return go();
    showDialog("Play from here?", (close) => [
      h(
        "p",
        {},
        current === match
          ? "The later moves will be dropped."
          : "The game in progress will be dropped.",
      ),
      h(
        ".buttons",
        {},
        button("Play from here", () => (close(), go()), { class: ["primary"] }),
        button("Cancel", close),
      ),
    ]);
  }

  download(text = recordText(this.screen.match)) {
    const { match } = this.screen;
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: `${PAGE.fileName}-${match.seed}.record` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  chooseRecord() {
    const input = h("input", { type: "file", onchange: () => this.openRecord(input.files[0]) });
    input.click();
  }

  async openRecord(file) {
    try {
      if (file.size > RECORD_BYTES) throw new RecordError("This file is too large to be a record.");
      this.reviewRecord(await readRecord(decodeRecord(await file.arrayBuffer())));
    } catch (error) {
      if (!(error instanceof RecordError || error instanceof DOMException)) throw error;
      showMessage(`${file.name} cannot be opened`, [error.message]);
    }
  }

  showMenu() {
    const { match, isKept } = this.screen;
    showDialog("Menu", (close) => {
      const item = (label, act) => button(label, () => (close(), act()));
      return h(
        ".menu",
        {},
        item("New game", () => this.setUp()),
        this.screen === this.session && item("Step through this game", () => this.review(match)),
        item("Download record", () => this.download()),
        item("Open a record", () => this.chooseRecord()),
        paceField(),
        h("p.aside", {}, `Seed ${match.seed}. Keys: U undo, H hint, R rules, M menu, Esc clear.`),
        isKept === false &&
          h("p.aside", {}, "This browser will not keep the game if the page is closed."),
      );
    });
  }

  // Each is a label, what it does, and whether it can be done now. Its key is its first letter.
  get tools() {
    const { screen } = this;
    if (!screen.match) return [];
    return [
      ["Undo", () => screen.undo(), screen.canUndo],
      ["Hint", () => screen.giveHint(), screen.canHint],
      ["Rules", showSheet, true],
      ["Log", () => (toggleLog(), this.drawTools()), true],
      ["Menu", () => this.showMenu(), true],
    ];
  }

  drawTools() {
    const isReading = document.body.classList.contains("reading-log");
    const tool = ([label, act, isOn]) =>
      button(label, act, {
        disabled: !isOn,
        "aria-keyshortcuts": label[0],
        "aria-pressed": label === "Log" && String(isReading),
      });
    redraw(document.getElementById("tools"), this.tools.map(tool));
  }

  press(event) {
    const isTyping =
      event.target.matches?.("input, select") || document.querySelector("dialog[open]");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const [, act, isOn] = this.tools.find(([label]) => label[0] === event.key.toUpperCase()) ?? [];
    if (isOn) act();
    else this.screen.press(event.key);
  }
}

const page = new Page();
page.open().then(() => {
  addEventListener("keydown", (event) => page.press(event));
  addEventListener("resize", () => fit(document.getElementById("table"), { isAfresh: true }));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) page.openRecord(event.dataTransfer.files[0]);
  });
});
