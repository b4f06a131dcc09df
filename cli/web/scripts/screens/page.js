// @ts-check
// The page that `export` writes. It shows one screen at a time: setup.js, session.js or review.js.
// No game ever takes another's place in the browser's store.

import { PAGE } from "#local/game.js";
import { Match } from "#local/match.js";
import { RECORD_BYTES, RecordError, readRecord, recordText, textIn } from "#local/record.js";
import { Shelf, bookmark, setBookmark } from "#local/storage.js";
import { LocalTable } from "#local/table.js";
import { gamesKeptHere } from "#screens/kept.js";
import { MatchReview } from "#screens/match_review.js";
import { everyViewer } from "#screens/review.js";
import { Session } from "#screens/session.js";
import { Setup } from "#screens/setup.js";
import { confirmed, mainButton, showDialog, showMenu, showMessage } from "#table/dialogs.js";
import { button, h, saveFile } from "#table/dom.js";
import { settle } from "#table/guard.js";
import { showRulebook } from "#table/rulebook.js";
import { currentPace, paceField } from "#table/settings.js";
import { toggleLog } from "#table/table.js";

const SEEDS = 1_000_000; // A fresh seed is short enough to type again.
const KEYS = "Keys: U undo, H hint, R rules, M menu, Esc clear or skip ahead.";

export class Page {
  /** @type {PageScreen | null} */
  screen = null;
  /** It waits while another screen is shown. @type {{ session: Session, match: Match, shelf: Shelf } | null} */
  played = null;
  pace = currentPace;

  async open() {
    const [{ opening }, marked, all] = [PAGE, bookmark(), await gamesKeptHere()];
    const own = all.find(({ key }) => key === marked.game) ?? all.find(({ isOwn }) => isOwn);
    const kept =
      own ?? (opening ? undefined : all.find(({ isFromFirstRelease }) => isFromFirstRelease));
    if (kept) await this.resume(kept, marked.round);
    const record = marked.record ?? (opening && !opening.playsOn ? opening.record : null);
    if (record) await this.openText(record, "The record", marked.record ? marked : {});
    else if (opening && !this.screen) this.play((await readRecord(opening.record)).match);
    if (!this.screen) this.setUp();
  }

  /** @param {PageScreen} screen */
  show(screen) {
    this.screen?.stop?.();
    this.screen = screen;
    setBookmark({ record: screen instanceof MatchReview ? screen.record : undefined });
    settle();
    screen.carryOn();
  }

  setUp() {
    this.show(new Setup(this, this.played?.match.seats));
  }

  /** @param {string} action */
  async mayLeave(action) {
    const fate = this.played?.shelf.isWorking
      ? "The game that you were playing stays in the list of kept games, under New game."
      : "This browser is not keeping games, so the one that you were playing will be lost.";
    return !this.played || confirmed(action, fate);
  }

  /** @param {LocalGame} game @param {Sitter[]} seats */
  async begin(game, seats, seed = BigInt(Math.floor(Math.random() * SEEDS))) {
    const isPutAway = this.played?.shelf.isWorking && this.played.match.toMove < 0;
    if (isPutAway || (await this.mayLeave("Start another game")))
      this.play(new Match(game, { seed, seats }));
  }

  /** @param {Match} match @param {number} [round] */
  play(match, shelf = new Shelf(), round = undefined) {
    let hasWarned = false;
    const keep = () => {
      shelf.keep(recordText(match));
      setBookmark({ game: shelf.key });
      if (shelf.isFull && !hasWarned) {
        showMessage("This game is not being kept", [
          "The browser's store is full. Download the record, or delete some kept games under New game.",
        ]);
      }
      hasWarned ||= shelf.isFull;
    };
    if (!shelf.key) keep();
    setBookmark({ game: shelf.key, round });
    this.played = { match, shelf, session: new Session(new LocalTable(match, keep), this) };
    this.show(this.played.session);
  }

  /** @param {import("#local/storage.js").Kept} kept @param {number} [round] */
  async resume(kept, round) {
    const read = await this.read(kept.text, "The kept game");
    if (!read) return;
    const { match, isFaithful, doubts } = read;
    if (isFaithful) return this.play(match, new Shelf(kept), round);
    const viewer =
      match.people.length > 1 ? match.game.onlooker : (match.people[0] ?? match.game.narrator);
    this.show(
      new MatchReview(match, this, {
        viewers: everyViewer(match.game),
        viewer,
        position: match.end,
        record: kept.text,
      }),
    );
    showDialog("This game was kept under other rules", (close) => [
      doubts.map((doubt) => h("p", {}, doubt)),
      h("p", {}, "You can step through it as far as these rules allow, and play on from there."),
      h(
        ".buttons",
        {},
        button("Download it as it was", () => this.download()),
        mainButton("Step through", close),
      ),
    ]);
  }

  get openRound() {
    return bookmark().round;
  }

  set openRound(round) {
    setBookmark({ round });
  }

  /** @param {boolean} isFailure */
  afterwards(isFailure) {
    if (!this.played) return null;
    const { game, seats } = this.played.match;
    const download = button("Download record", () => this.download());
    if (isFailure) return [download, button("New game", () => this.setUp())];
    return [
      mainButton("Play again", () => this.begin(game, seats)),
      button("Step through", () => this.reviewPlayed()),
      download,
    ];
  }

  /** While people share a game that is still going, none of them is shown what another knows. */
  reviewPlayed() {
    if (!this.played) return;
    const { match, session } = this.played;
    const [{ game }, isLive] = [match, match.toMove >= 0];
    const viewers =
      isLive && session.isShared
        ? [...new Set([session.viewer, game.onlooker])]
        : everyViewer(game);
    this.show(
      new MatchReview(match, this, { viewers, viewer: isLive ? session.viewer : game.narrator }),
    );
  }

  /** @param {MatchReview} review */
  noteReview({ position, story }) {
    setBookmark({ position, viewer: story.viewer });
  }

  leaveReview() {
    if (!this.played) return this.setUp();
    const { session } = this.played;
    if (session.isShared) session.viewer = session.game.onlooker;
    this.show(session);
  }

  /** The reader takes the seat that they are watching from. @param {Match} match @param {number} position @param {number} viewer */
  async playFrom(match, position, viewer) {
    const { people, game } = match;
    const mover = people.length ? -1 : match.register("toMove", position);
    const taken = viewer < game.players ? viewer : mover;
    const isSwap = taken >= 0 && people.length === 1;
    const seats = match.seats.map((sitter, seat) =>
      seat === taken ? null : isSwap ? (sitter ?? match.seats[taken]) : sitter,
    );
    const isUnchanged =
      match === this.played?.match && position === match.end && `${seats}` === `${match.seats}`;
    if (isUnchanged) this.leaveReview();
    else if (await this.mayLeave("Play from here")) this.play(match.branch(position, seats));
  }

  /** A record that was opened is given back as it came. */
  download() {
    const { screen } = this;
    const { match, record } =
      screen instanceof MatchReview ? screen : { match: this.played?.match, record: undefined };
    if (!match) return;
    saveFile(`${PAGE.fileName}-${match.seed}.record`, record ?? recordText(match));
  }

  chooseRecord() {
    const input = document.createElement("input");
    input.type = "file";
    input.onchange = () => input.files?.length && this.openFile(input.files[0]);
    input.click();
  }

  /** @param {File} file */
  async openFile(file) {
    const text = file.size > RECORD_BYTES ? null : await textIn(file).catch(() => null);
    if (text !== null) await this.openText(text, file.name);
    else
      showMessage(`${file.name} cannot be opened`, [
        "It cannot be read, or is too large to be a record.",
      ]);
  }

  /** Null, once the reason has been shown, if it cannot be read. @param {string} text @param {string} name */
  async read(text, name) {
    try {
      return await readRecord(text);
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      showMessage(`${name} cannot be opened`, [error.message]);
      return null;
    }
  }

  /** @param {string} record @param {string} name @param {import("#local/storage.js").Bookmark} where */
  async openText(record, name, { position, viewer } = {}) {
    const { match, doubts } = (await this.read(record, name)) ?? {};
    if (!match) return;
    this.show(
      new MatchReview(match, this, {
        viewers: everyViewer(match.game),
        viewer: viewer ?? match.game.narrator,
        position,
        record,
      }),
    );
    if (doubts?.length) showMessage("The record and these rules differ", doubts);
  }

  showMenu() {
    const { screen, played } = this;
    const match = screen instanceof MatchReview ? screen.match : played?.match;
    showMenu(
      [
        ["New game", () => this.setUp()],
        screen instanceof Session && ["Step through this game", () => this.reviewPlayed()],
        ["Download record", () => this.download()],
        ["Open a record", () => this.chooseRecord()],
      ],
      [
        paceField(),
        h("p.aside", {}, `Seed ${match?.seed}. ${KEYS}`),
        played?.shelf.isWorking === false &&
          h("p.aside", {}, "This browser will not keep the game if the page is closed."),
      ],
    );
  }

  /** @returns {import("#table/table.js").Tool[]} */
  get tools() {
    const { screen } = this;
    return [
      { label: "Rules", act: () => screen?.game && showRulebook(screen.game) },
      { label: "Log", act: toggleLog },
      { label: "Menu", act: () => this.showMenu() },
    ];
  }
}
