// Turning clicks into a move. Each legal move is matched to the things on the table that make it
// up, its picks. Whatever else it needs, such as a wild card's value, is left to a button.

import { codeFor } from "./moves.js";
import { facesIn } from "./view.js";
import { without } from "./words.js";

export const TRAY = 0; // The box. Cards to choose that are not on the table are laid out from it.
const MOST_ATTEMPTS = 400;
const MOST_PREVIEWS = 200;

export const cardPick = (zone, face, copy = 0) => ({
  id: `card ${zone} ${face}`,
  zone,
  face,
  copy,
});
export const cellPick = (cell) => ({ id: `cell ${cell}`, cell });
export const pickKey = (pick) => `${pick.id} ${pick.copy ?? ""}`.trim();
export const takesCards = ({ kind }) => kind === "card" || kind === "combination";
const idsOf = (picks) => picks.map((pick) => pick.id);
const cellsOf = (picks) => picks.flatMap((pick) => pick.cell ?? []);

export class Picking {
  constructor(match, view) {
    Object.assign(this, { match, view, game: match.game, seat: view.toMove });
    this.offered = match.offered().map((index) => ({ ...this.game.actions[index], index }));
    this.moves = match.legalMoves().map((move) => ({ ...move, picks: this.picksOf(move) }));
    this.findLandings();
    const parameters = this.offered.flatMap((action) => action.parameters);
    this.zones = new Set(parameters.flatMap((parameter) => this.zonesOf(parameter)));
    this.combined = new Set(
      parameters.filter((p) => p.kind === "combination").flatMap((p) => this.zonesOf(p)),
    );
    this.usesBoard = Boolean(this.byColumn) || parameters.some((p) => p.kind === "cell");
    this.usesBoard ||= this.moves.some((move) => cellsOf(move.picks).length);
    this.select([]);
  }

  // The zones that an argument's cards may be in, the mover's first.
  zonesOf({ source }, args = []) {
    if (!source) return [];
    const { zones, seats } = this.game;
    const owns = (seat, { per, owner }) =>
      per === "game" || owner === (per === "team" ? seats[seat]?.team : seat);
    const named = [...zones.keys()].filter((zone) => zones[zone].name === source.zone);
    const own = named.filter((zone) => owns(this.seat, zones[zone]));
    const owner = source.whose === "mover" ? this.seat : args[source.whose];
    if (owner === undefined) return [...new Set([...own, ...named])];
    return named.filter((zone) => owns(owner, zones[zone]));
  }

  picksOf({ action, args }) {
    const picks = action.parameters.flatMap((parameter, i) => {
      if (parameter.kind === "cell") return [cellPick(args[i])];
      if (!takesCards(parameter)) return [];
      const faces =
        parameter.kind === "card" ? [args[i]] : this.game.readings[parameter.names][args[i]];
      const holds = (zone) => !without(faces, facesIn(this.view.zones[zone])).length;
      const zone = this.zonesOf(parameter, args).find(holds) ?? TRAY;
      return faces.map((face) => cardPick(zone, face));
    });
    const copyOf = (pick, n) => picks.slice(0, n).filter(({ id }) => id === pick.id).length;
    return picks.map((pick, n) => ("face" in pick ? { ...pick, copy: copyOf(pick, n) } : pick));
  }

  // A move that names no cell may still put a piece on one, and then that cell can be clicked.
  findLandings() {
    const { board } = this.game;
    const moves = this.moves.filter((move) => move.args.length && !move.picks.length);
    if (!board || !moves.length || moves.length > MOST_PREVIEWS) return;
    const landings = moves.map((move) => {
      const after = this.match.preview(move, this.seat);
      const filled = board.cells.filter(
        (cell) => this.view.cells[cell] < 0 && after?.cells[cell] >= 0,
      );
      return filled.length === 1 ? filled[0] : -1;
    });
    if (landings.includes(-1) || new Set(landings).size < moves.length) return;
    moves.forEach((move, i) => move.picks.push(cellPick(landings[i])));
    const isColumn = ({ index, action, args }, i) =>
      index === moves[0].index &&
      action.parameters[0].kind === "number" &&
      args.join() === String((landings[i] % board.columns) + 1);
    if (moves.every(isColumn)) this.byColumn = moves[0].index;
  }

  // Cards may be picked in any order, and cells only in the order of the move.
  fitting(selection) {
    const [ids, cells] = [idsOf(selection), cellsOf(selection)];
    return this.moves.filter(({ picks }) => {
      const wanted = cellsOf(picks);
      return !without(ids, idsOf(picks)).length && cells.every((cell, i) => cell === wanted[i]);
    });
  }

  select(selection, refusal = null) {
    const fitting = this.fitting(selection);
    this.selection = selection;
    this.refusal = refusal;
    this.suggested = null;
    this.complete = fitting.filter((move) => move.picks.length === selection.length);
    this.next = new Set(
      fitting.flatMap(({ picks }) => {
        const cards = without(idsOf(picks.filter((pick) => "face" in pick)), idsOf(selection));
        const cell = picks.filter((pick) => "cell" in pick)[cellsOf(selection).length];
        return cell ? [...cards, cell.id] : cards;
      }),
    );
    this.first ??= this.next;
  }

  suggest(code) {
    const move = this.moves.find((each) => each.code === code);
    this.select(move.picks);
    this.suggested = move;
  }

  isSelected(pick) {
    return this.selection.some((each) => pickKey(each) === pickKey(pick));
  }

  // Whether picking this leads towards a legal move. A pick that stands alone can be swapped.
  isOpen(pick) {
    const isAlone = "face" in pick ? !this.combined.has(pick.zone) : !this.next.size;
    return this.next.has(pick.id) || (isAlone && this.first.has(pick.id));
  }

  get tray() {
    const picks = this.moves.flatMap((move) => move.picks.filter((pick) => pick.zone === TRAY));
    return [...new Map(picks.map((pick) => [pickKey(pick), pick.face])).values()];
  }

  // The move that reaching for a pile would be, if there is just one.
  drawing(zone) {
    const actions = this.offered.filter((action) => action.pile === this.game.zones[zone].name);
    return actions.length === 1 ? actions[0].index : null;
  }

  // Each click returns the move to make, if it completes one.
  clickPile(zone) {
    return this.attempt(this.drawing(zone));
  }

  attempt(code) {
    const move = this.moves.find((each) => each.code === code);
    if (!move) this.select([], this.match.whyNot(code, []));
    return move;
  }

  clickCell(cell) {
    if (this.byColumn) {
      const column = (cell % this.game.board.columns) + 1;
      const { low, high } = this.game.actions[this.byColumn].parameters[0];
      if (column >= low && column <= high)
        return this.attempt(codeFor(this.game, this.byColumn, [column]));
    }
    const pick = cellPick(cell);
    const isAgain = this.selection.at(-1)?.id === pick.id;
    if (isAgain && this.onlyMove) return this.onlyMove;
    const longer = [...this.selection, pick];
    const afresh = [...this.selection.filter((each) => "face" in each), pick];
    if (this.fitting(longer).length) this.select(longer);
    else if (isAgain) this.select(this.selection.slice(0, -1));
    else if (this.fitting(afresh).length) this.select(afresh);
    else {
      const kept =
        this.complete.length && this.selection.length ? afresh.slice(0, -1) : this.selection;
      this.select(kept, this.whyNot([...kept, pick]));
    }
    return this.isSelected(pick) && !this.refusal ? this.onlyMove : null;
  }

  clickCard(pick) {
    // One of several cards is picked at once. Undo takes the whole pick back.
    const step = this.fitting([{ ...pick, copy: 0 }]).find((move) => move.action.isStep);
    if (step) return step;
    const isCombined = this.combined.has(pick.zone);
    const longer = [...this.selection, pick];
    if (this.isSelected(pick)) {
      if (!isCombined && this.onlyMove) return this.onlyMove;
      this.select(this.selection.filter((each) => pickKey(each) !== pickKey(pick)));
    } else if (this.fitting(longer).length) this.select(longer);
    else if (isCombined) this.select(longer.filter((each) => each.zone === pick.zone));
    else if (this.fitting([pick]).length) this.select([pick]);
    else this.select([], this.whyNot([pick]));
    // Cards that make no combination yet may be on the way to one, so only a rule speaks at once.
    if (this.selection.length && !this.complete.length && !this.next.size) {
      const refusal = this.whyNot(this.selection);
      this.refusal = refusal.rule ? refusal : null;
    }
    return null;
  }

  get onlyMove() {
    return this.complete.length === 1 && !this.next.size ? this.complete[0] : null;
  }

  // For when the selection is offered as it is, and is no move.
  insist() {
    this.refusal = this.whyNot(this.selection);
  }

  // Of every move that the selection could be part of, the one that gets furthest gives the reason.
  whyNot(selection) {
    const refusals = this.offered.flatMap((action) =>
      this.attempts(action, selection).flatMap(
        ({ args, faces }) => this.match.whyNot(codeFor(this.game, action.index, args), faces) ?? [],
      ),
    );
    const none = { stage: 0, sentence: "That is not a move here.", rule: "" };
    return refusals.reduce((best, each) => (each.stage > best.stage ? each : best), none);
  }

  attempts(action, selection) {
    const left = [...selection];
    const takeOut = (wanted) => (left.some(wanted) ? left.splice(left.findIndex(wanted), 1) : []);
    const choices = action.parameters.map(() => []);
    let faces = [];
    action.parameters.forEach((parameter, i) => {
      const zones = parameter.source ? [...this.zonesOf(parameter), TRAY] : [TRAY];
      const isFor = (pick) =>
        parameter.kind === "cell"
          ? "cell" in pick
          : takesCards(parameter) && zones.includes(pick.zone);
      const picks = takeOut(isFor);
      while (parameter.kind === "combination" && left.some(isFor)) picks.push(...takeOut(isFor));
      choices[i] = picks.map((pick) => pick.cell ?? pick.face);
      if (parameter.kind === "combination") {
        faces = choices[i].sort((a, b) => a - b);
        const readings = this.game.readings[parameter.names];
        choices[i] = [0, ...[...readings.keys()].filter((n) => `${readings[n]}` === `${faces}`)];
      }
      const holder = picks.length ? this.game.zones[picks[0].zone] : null;
      if (holder?.per === "player" && Number.isInteger(parameter.source.whose)) {
        choices[parameter.source.whose] = [holder.owner];
      }
    });
    if (left.length) return [];
    const everything = ({ low, high }) => Array.from({ length: high - low + 1 }, (_, n) => low + n);
    return action.parameters
      .map((parameter, i) => (choices[i].length ? choices[i] : everything(parameter)))
      .reduce(
        (all, values) => all.flatMap((a) => values.map((v) => [...a, v])).slice(0, MOST_ATTEMPTS),
        [[]],
      )
      .map((args) => ({ args, faces }));
  }
}
