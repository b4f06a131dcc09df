// @ts-check
// The page of someone who has an invitation: the lobby, then the table, and then its replay.

import { listed } from "#frames/words.js";
import { ratingField, writeNote } from "#online/feedback.js";
import { Lobby } from "#online/lobby.js";
import { gameFrom, isLive, isOpen } from "#online/names.js";
import { linkField, markTab, setBanner } from "#online/notices.js";
import { RemoteReview, sightFrom } from "#online/replay.js";
import { RemoteTable } from "#online/table.js";
import { everyViewer } from "#screens/review.js";
import { Session } from "#screens/session.js";
import { mainButton, showDialog, showMenu } from "#table/dialogs.js";
import { button, h, saveFile } from "#table/dom.js";
import { settle } from "#table/guard.js";
import { prompt } from "#table/prompt.js";
import { showRulebook } from "#table/rulebook.js";
import { currentPace, paceField } from "#table/settings.js";
import { toggleLog } from "#table/table.js";

const KEYS = "Keys: U undo, H hint, N note, R rules, M menu, Esc clear or skip ahead.";

export class Guest {
  /** @type {PageScreen | null} */
  screen = null;
  pace = currentPace;
  isWatching = false;
  /** The screen is made anew when these change. */
  seating = "";

  /** @param {import("#online/link.js").Link} link @param {SentGame} sent @param {Roster} roster */
  constructor(link, sent, roster) {
    this.link = link;
    this.sent = sent;
    this.roster = roster;
    this.invitation = `${location.origin}${location.pathname}#${link.keys.key}`;
    this.table = new RemoteTable(link, gameFrom(sent));
    this.table.company = (isLatest) => ({
      roles: this.roster.sitters.map((sitter, seat) => this.roleOf(sitter, seat)),
      waiting: isLatest ? this.roster.waiting : undefined,
    });
  }

  /** @param {News} news */
  hear(news) {
    const { table } = this;
    const { seat, sitters, status } = (this.roster = news.roster ?? this.roster);
    this.sent = news.game ?? this.sent;
    const names = sitters.map(({ name }) => name);
    const mayJoin = seat === null && isLive(status) && sitters.some(isOpen);
    const isInLobby = status === "waiting" || (mayJoin && !this.isWatching);
    this.isWatching ||= !isInLobby && seat === null;
    const seating = JSON.stringify([seat, names, isInLobby, this.sent.edition]);
    const isChanged = seating !== this.seating;
    if (isChanged) {
      this.seating = seating;
      table.game = gameFrom(this.sent, names);
      table.viewer = seat ?? table.game.onlooker;
      table.people = seat === null ? [] : [seat];
    }
    table.hear(news);
    if (isChanged && !isInLobby) this.showTable();
    else if (isInLobby && !(this.screen instanceof Lobby)) this.show(new Lobby(this));
    else if (news.roster) this.screen?.draw?.();
    this.showNotices();
  }

  /** @param {PageScreen} screen */
  show(screen) {
    this.screen?.stop?.();
    this.screen = screen;
    settle();
    screen.carryOn();
  }

  showTable() {
    this.show(new Session(this.table, this));
  }

  /** @param {boolean} isWatching */
  watch(isWatching) {
    this.isWatching = isWatching;
    this.hear({});
  }

  /** @param {Occupant} sitter @param {number} seat */
  roleOf({ name, bot, isHere }, seat) {
    if (bot) return name ? "a bot stands in" : "bot";
    if (seat === this.roster.seat) return "you";
    return !name ? "open" : isHere || !isLive(this.roster.status) ? "" : "away";
  }

  /** @param {number[]} seats */
  namesOf(seats) {
    return listed(seats.map((seat) => this.table.game.seats[seat].label));
  }

  showNotices() {
    const { table, roster } = this;
    const { proposal, seat, trouble } = roster;
    const mustAnswer = seat !== null && proposal?.undecided.includes(seat);
    const call = mustAnswer ? "Undo?" : table.now.decision ? "Your turn" : "";
    markTab(table.game.rulebook.title, call);
    setBanner("trouble", trouble);
    if (!proposal) return setBanner("proposal", null);
    const answer = (/** @type {boolean} */ agrees) => () =>
      table.ask("consent", { proposal: proposal.number, agrees }, null);
    const isOwn = proposal.seat === seat;
    const words = isOwn
      ? "You have asked to undo."
      : `${this.namesOf([proposal.seat])} asks to undo their last move.`;
    setBanner("proposal", [
      h(
        "span",
        {},
        words,
        !mustAnswer && ` Waiting for ${this.namesOf(proposal.undecided)} to agree.`,
      ),
      isOwn && button("Cancel", answer(false)),
      mustAnswer && [button("Refuse", answer(false)), mainButton("Agree", answer(true))],
    ]);
  }

  waiting() {
    const { seat, sitters, status, waiting } = this.roster;
    if (status === "closed")
      return prompt("ended", h("b", {}, "This game was stopped."), null, this.afterwards());
    const isAway = (/** @type {number} */ at) => this.roleOf(sitters[at], at) === "away";
    const [away, open] = [waiting.filter(isAway), waiting.filter((at) => isOpen(sitters[at]))];
    const isDelegated = seat !== null && sitters[seat].bot;
    const notes = [
      seat === null && "You are watching, and see only what everyone may.",
      isDelegated && "A bot is playing for you.",
      away.length > 0 &&
        `${this.namesOf(away)} ${away.length > 1 ? "are" : "is"} away. The game will keep.`,
      open.length > 0 && `Nobody is sitting as ${this.namesOf(open)}.`,
    ];
    return prompt(
      "waiting",
      h("span.busy", {}, waiting.length ? `Waiting for ${this.namesOf(waiting)}` : ""),
      h("p.note", {}, notes.filter(Boolean).join(" ")),
      [
        isDelegated && mainButton("Take my seat back", () => this.delegate(false)),
        seat === null && sitters.some(isOpen) && button("Take a seat", () => this.watch(false)),
      ],
    );
  }

  afterwards() {
    const { table, roster } = this;
    return [
      roster.seat !== null &&
        ratingField(roster.rating, (rating) => table.ask("rate", { rating }, null)),
      roster.seat !== null && button("Leave a note", () => this.note()),
      button("Step through", () => this.review()),
      button("Download record", () => this.download()),
    ];
  }

  /** @param {boolean} toBot */
  delegate(toBot) {
    this.table.ask("delegate", { to_bot: toBot }, null);
  }

  /** It belongs to the moment that is on the screen, as this seat saw it. */
  async note() {
    const { screen, table } = this;
    if (!(screen instanceof RemoteReview))
      return writeNote(this.link, screen instanceof Session ? screen.frame : 0);
    const own = await screen.sightOf(table.viewer);
    writeNote(
      this.link,
      own.findLastIndex(({ position }) => position <= screen.position),
    );
  }

  /** Until the game is over there are only one's own frames. */
  review() {
    const { table } = this;
    const { game, people, viewer, all } = table;
    const isOver = !isLive(this.roster.status);
    const own = { frames: all, positions: [...all.keys()] };
    const sightOf = async (/** @type {number} */ viewer) =>
      sightFrom(isOver ? await table.ask("replay", { viewer }, own) : own);
    const options = isOver
      ? { people, viewers: everyViewer(game), viewer: game.narrator }
      : { people, viewers: [viewer], viewer, position: all.length - 1 };
    const host = { sightOf, tools: () => this.tools, close: () => this.showTable() };
    const review = new RemoteReview(game, options, host);
    review.company = table.company?.(false);
    this.show(review);
  }

  async download() {
    const file = await this.table.ask("download", {}, { name: "", text: "" });
    if (file.name) saveFile(file.name, file.text);
  }

  showOwnLink() {
    showDialog("Play on another device", () => [
      h(
        "p",
        {},
        "This link is your seat. Whoever opens it sees your cards, so keep it to yourself.",
      ),
      linkField("Your own link", `${this.invitation}.${this.link.keys.token}`),
    ]);
  }

  showMenu() {
    const { seat, sitters, status, watchers } = this.roster;
    const isPlaying = seat !== null && status === "playing" && !sitters[seat].bot;
    showMenu(
      [
        ["Step through this game", () => this.review()],
        !isLive(status) && ["Download record", () => this.download()],
        seat !== null && ["Play on another device", () => this.showOwnLink()],
        isPlaying && ["Let a bot play for me", () => this.delegate(true)],
      ],
      [
        paceField(),
        h(
          "p.aside",
          {},
          `Others can watch with the invitation.${watchers ? ` Watching now: ${watchers}.` : ""}`,
        ),
        linkField("Invitation", this.invitation),
        h("p.aside", {}, KEYS),
      ],
    );
  }

  /** @returns {import("#table/table.js").Tool[]} */
  get tools() {
    return [
      ...(this.roster.seat === null ? [] : [{ label: "Note", act: () => this.note() }]),
      { label: "Rules", act: () => showRulebook(this.table.game) },
      { label: "Log", act: toggleLog },
      { label: "Menu", act: () => this.showMenu() },
    ];
  }
}
