// @ts-check
// Turning presses into a move. What has been pressed is the selection, and nothing is sent to the
// table until it is a whole move. Whatever else that needs, such as a wild's value, is a button.

import { attemptsAt, valuesOf } from "#choosing/attempts.js";
import { TRAY, Targets, kindOf, numbersOf } from "#choosing/targets.js";
import { codeFor, movesFrom, takesCombination, turnsTile } from "#frames/moves.js";
import { eventText, numbersIn, splitEvents, without } from "#frames/words.js";

const NO_MOVE = "That is not a move here.";

/**
 * @typedef {Move & { ways: string[][], preview: number[] }} Option
 * A whole move. If it picks several things, `things` are those.
 * @typedef {{ move: Move, codes: number[], things: number[] | null }} Choice
 * The start of a pick, or a pick that has been started already.
 * @typedef {{ move: Move, ids: string[], codes: number[], step: Action }} Opening
 */

/**
 * Cards and goods may be pressed in any order, and cells only in the order of the move.
 * @param {string[]} selection @param {string[]} way
 */
function fits(selection, way) {
  const [pressed, wanted] = [selection, way].map((ids) =>
    ids.filter((id) => kindOf(id) === "cell"),
  );
  return !without(selection, way).length && pressed.every((id, at) => id === wanted[at]);
}

export class Picking {
  /**
   * @param {Table} table @param {View} view @param {Decision} decision
   * @param {{ redraw: () => void, play: (codes: number[]) => void }} host
   */
  constructor(table, view, decision, host) {
    const { game } = table;
    this.table = table;
    this.game = game;
    this.view = view;
    this.host = host;
    this.targets = new Targets(game, view);
    this.offered = decision.offered.map((index) => game.actions[index]);
    /** @type {Option[]} */
    this.options = movesFrom(game, decision.moves).map((move, at) => {
      const preview = decision.previews[at] ?? [];
      return { ...move, preview, ways: this.targets.ways(move, this.targets.landing(preview)) };
    });
    this.openings = this.findOpenings();
    this.actions = [...new Set(this.options.map((option) => option.action))];
    const parameters = this.offered.flatMap(({ parameters, steps }) => [
      ...parameters,
      ...(steps ? game.actions[steps].parameters : []),
    ]);
    const used = this.options.flatMap(({ ways }) => ways[0].filter((id) => kindOf(id) === "card"));
    const isWithinReach = (/** @type {number} */ zone) =>
      game.zones[zone].per !== "player" ||
      game.zones[zone].owner === view.toMove ||
      this.openings.some(
        ({ step }) =>
          step.parameters[0].target?.names.includes(game.zones[zone].name) &&
          step.parameters[0].target.whose !== "mover",
      ) ||
      used.some((id) => numbersOf(id)[0] === zone);
    /** The zones whose cards can be tried, even if no legal move uses them. */
    this.zones = new Set(
      parameters.flatMap(({ target }) =>
        target?.kind === "cards"
          ? this.targets.among(game.zones, target).filter(isWithinReach)
          : [],
      ),
    );
    this.byColumn = this.findColumns();
    this.usesBoard =
      parameters.some(({ kind }) => kind === "cell") ||
      this.options.some(({ ways }) => ways.flat().some((id) => kindOf(id) === "cell"));

    /** @type {string[]} */
    this.selection = [];
    /** The action that the player has said that they mean. @type {Action | null} */
    this.meant = null;
    /** @type {Choice[]} */
    this.complete = [];
    /** What could be pressed next, and what could be pressed first. @type {Set<string>} */
    this.next = new Set();
    this.first = this.next;
    /** The choice that Enter would make. @type {Choice | null} */
    this.favoured = null;
    this.isHinted = false;
    this.refusal = "";
    this.queue = this.begin();
  }

  /** Things that every move must pick are picked already. */
  async begin() {
    await this.select([]);
    const isOnlyPick = this.openings.length === 1 && !this.singles.length;
    while (isOnlyPick && this.next.size === 1 && !this.complete.length) {
      await this.select([...this.selection, ...this.next]);
    }
  }

  /** @returns {Opening[]} */
  findOpenings() {
    const { game, view, options } = this;
    if (view.begun) {
      const [move] = movesFrom(game, [view.begun]);
      return [{ move, ids: [], codes: [], step: game.actions[move.action.steps] }];
    }
    // One that needs a button for its other arguments is made first, and its steps come after.
    const isPointedOut = (/** @type {Option} */ { action, args }) =>
      action.parameters.every((p, i) => this.targets.of(p, args[i], args).length);
    return options
      .filter((option) => option.action.steps && isPointedOut(option))
      .map((move) => ({
        move,
        ids: move.ways[0],
        codes: [move.code],
        step: game.actions[move.action.steps],
      }));
  }

  /** The action whose one argument is the column that its piece lands in, if there is one. */
  findColumns() {
    const columns = this.game.board?.columns ?? 0;
    const landing = this.options.filter(
      ({ action, ways }) => action.parameters.length && ways[0].length,
    );
    const isColumn = (/** @type {Option} */ { action, args, ways: [[id]] }) =>
      action === landing[0].action &&
      action.parameters[0].kind === "number" &&
      kindOf(id) === "cell" &&
      `${args}` === `${(numbersOf(id)[0] % columns) + 1}`;
    return landing.length && landing.every(isColumn) ? landing[0].action : null;
  }

  /** The moves that are made in one go. */
  get singles() {
    const opened = new Set(this.openings.map(({ move }) => move.code));
    return this.view.begun ? [] : this.options.filter(({ code }) => !opened.has(code));
  }

  /** A thing that is nowhere on the table is a button. @param {Action} step @param {number} thing */
  idOf(step, thing) {
    return this.targets.of(step.parameters[0], thing)[0] ?? `option ${step.index} ${thing}`;
  }

  /**
   * What a selection could become.
   * @param {string[]} selection
   */
  async assess(selection, isExplaining = false) {
    const isMeant = (/** @type {Move} */ { action }) => !this.meant || action === this.meant;
    /** @type {Choice[]} */
    const complete = [];
    const next = new Set();
    const leadOn = (/** @type {string[]} */ way) => {
      const rest = without(way, selection);
      const cell = rest.find((id) => kindOf(id) === "cell");
      const isLanding = (/** @type {string} */ id) =>
        !selection.length && id !== way[0] && kindOf(id) === "value";
      for (const id of rest)
        if ((kindOf(id) !== "cell" || id === cell) && !isLanding(id)) next.add(id);
      return rest.length;
    };
    for (const move of this.singles.filter(isMeant)) {
      const ways = move.ways.filter((way) => way.length && fits(selection, way));
      if (ways.map(leadOn).includes(0)) complete.push({ move, codes: [move.code], things: null });
    }

    const picks = this.openings
      .filter(({ move }) => isMeant(move))
      .flatMap((opening) => {
        const { ids, step } = opening;
        if (without(ids, selection).length) return (fits(selection, ids) && leadOn(ids), []);
        const known = new Map(valuesOf(step.parameters[0]).map((x) => [this.idOf(step, x), x]));
        const things = without(selection, ids).map((id) => known.get(id) ?? NaN);
        const codes = [...opening.codes, ...things.map((thing) => codeFor(step, [thing]))];
        return things.includes(NaN) ? [] : { ...opening, things, codes };
      });
    const ways = picks.map(({ codes }) => codes);
    const outlooks = ways.length ? await this.table.explore(ways, isExplaining) : [];
    outlooks.forEach((outlook, at) => {
      const { move, step, things, codes } = picks[at];
      if (outlook.isWhole) complete.push({ move, codes, things });
      for (const { action, args, code } of movesFrom(this.game, outlook.next)) {
        if (action === step) next.add(this.idOf(step, args[0]));
        else complete.push({ move, codes: [...codes, code], things });
      }
    });
    const refusal = outlooks.map((outlook) => this.sentence(outlook.refusal ?? [])).find(Boolean);
    return { complete, next, refusal, isPossible: complete.length + next.size > 0 };
  }

  /** @param {number[]} emitted */
  sentence(emitted) {
    const [event] = splitEvents(this.game, emitted);
    return event ? eventText(this.game, event) : "";
  }

  /** @param {string[]} selection */
  async select(selection, refusal = "") {
    const { complete, next } = await this.assess(selection);
    Object.assign(this, { selection, complete, next, refusal, isHinted: false });
    this.favoured = selection.length || this.view.begun ? (complete[0] ?? null) : null;
    if (!selection.length) this.first = next;
  }

  /**
   * Presses are taken one at a time, since a table may be slow to answer.
   * @param {() => Promise<Choice | null | void>} change It may end in a move to make.
   */
  perform(change) {
    this.queue = this.queue.then(async () => {
      const choice = await change();
      if (choice) this.host.play(choice.codes);
      else this.host.redraw();
    });
    return this.queue;
  }

  /** @param {Choice} choice */
  choose(choice) {
    return this.perform(async () => choice);
  }

  /** @param {Action | null} action */
  mean(action) {
    return this.perform(async () => {
      this.meant = action;
      await this.select([]);
      const isBarred = action && !this.actions.includes(action) && !action.parameters.length;
      if (!isBarred) return;
      this.meant = null;
      await this.select([], await this.whyNot([{ code: action.index, faces: [] }]));
    });
  }

  /** For when the selection is offered as it is, and is no move. */
  insist() {
    return this.perform(async () => void (this.refusal = await this.explain(this.selection)));
  }

  /** The actions that might be meant by a selection which only others allow. */
  get refusing() {
    const { complete, selection, targets } = this;
    if (!complete.length || this.next.size || this.meant) return [];
    const isOther = (/** @type {Action} */ action) =>
      !action.steps && !action.isStep && complete.every(({ move }) => move.action !== action);
    const hasCard = selection.some((id) => kindOf(id) === "card");
    return this.offered.filter(
      (x) => hasCard && isOther(x) && attemptsAt(targets, x, selection).length,
    );
  }

  /** @param {Action} action */
  askAbout(action) {
    const attempts = attemptsAt(this.targets, action, this.selection);
    return this.perform(async () => void (this.refusal = await this.whyNot(attempts)));
  }

  /** @param {{ code: number, faces: number[] }[]} attempts */
  async whyNot(attempts) {
    return this.sentence(await this.table.whyNot(attempts)) || NO_MOVE;
  }

  /** @param {string[]} selection */
  async explain(selection) {
    const { refusal } = await this.assess(selection, true);
    const actions = (this.meant ? [this.meant] : this.offered).filter((action) => !action.isStep);
    const drawn = actions.filter(
      ({ pile }) => pile && selection[0] === `zone ${this.zoneCalled(pile)}`,
    );
    const attempts = drawn.length
      ? drawn.map((action) => ({ code: action.index, faces: [] }))
      : actions.flatMap((action) => attemptsAt(this.targets, action, selection));
    return refusal ?? this.whyNot(attempts);
  }

  /** @param {string} name */
  zoneCalled(name) {
    return this.game.zones.findIndex((zone) => zone.name === name);
  }

  /** @param {string} id */
  count(id) {
    return this.selection.filter((each) => each === id).length;
  }

  /** Whether pressing this leads towards a move. A thing that stands alone can be swapped. @param {string} id */
  isOpen(id) {
    return this.next.has(id) || (!this.next.size && !this.isCombining && this.first.has(id));
  }

  get isCombining() {
    const isCombined = this.offered.some(takesCombination);
    return (isCombined || this.view.begun > 0) && this.selection.length > 0;
  }

  /**
   * @param {string} id
   * @param {boolean} isSelected Whether the very copy that was pressed is selected already.
   */
  press(id, isSelected) {
    return this.perform(async () => {
      const { selection, byColumn, game } = this;
      if (byColumn && game.board && kindOf(id) === "cell") {
        const code = codeFor(byColumn, [(numbersOf(id)[0] % game.board.columns) + 1]);
        const move = this.options.find((option) => option.code === code);
        if (move) return { move, codes: [code], things: null };
        return this.select([], await this.whyNot([{ code, faces: [] }]));
      }
      return isSelected ? this.pressAgain(id) : this.add(id, selection);
    });
  }

  /** A second press makes the move, or turns a tile, or else lets go. @param {string} id */
  async pressAgain(id) {
    const { complete, favoured, selection } = this;
    if (favoured && turnsTile(favoured.move.action)) {
      this.favoured = complete[(complete.indexOf(favoured) + 1) % complete.length];
      return null;
    }
    const isSettled = complete.length === 1 && !complete[0].things && !this.isCombining;
    if (isSettled && selection.at(-1) === id && !this.next.size) return complete[0];
    return this.select(without(selection, [id]));
  }

  /** @param {string} id @param {string[]} selection */
  async add(id, selection) {
    const longer = [...selection, id];
    const cards = selection.filter((each) => kindOf(each) === "card" && kindOf(id) !== "card");
    const isCombined = this.offered.some(takesCombination);
    const isInCombination = isCombined && longer.every((each) => kindOf(each) === "card");
    const mayStartAgain = !isInCombination && !(this.view.begun && selection.length > 1);
    for (const attempt of mayStartAgain ? [longer, [...cards, id], [id]] : [longer]) {
      // After a piece, an empty cell is where it is to go, and not the start of another move.
      const isAstray = attempt !== longer && this.isMidMove && this.isEmptyCell(id);
      if (!isAstray && (await this.assess(attempt)).isPossible) {
        await this.select(attempt);
        return this.obvious;
      }
    }
    // Cards that make no combination stay selected, so that the wrong one can be let go.
    if (isInCombination) return this.select(longer, await this.explain(longer));
    const kept = this.isMidMove || this.complete.some(({ things }) => things) ? selection : [];
    return this.select(kept, await this.explain([...kept, id]));
  }

  get isMidMove() {
    return this.selection.length > 0 && this.next.size > 0;
  }

  /** @param {string} id */
  isEmptyCell(id) {
    return kindOf(id) === "cell" && this.view.cells[numbersOf(id)[0]] < 0;
  }

  /** The move that needs no confirming. A card is always looked at first. */
  get obvious() {
    const { complete, selection } = this;
    if (complete.length !== 1 || this.next.size || complete[0].things) return null;
    const [{ action }, kind] = [complete[0].move, kindOf(selection.at(-1) ?? "")];
    if (kind === "card" || turnsTile(action)) return null;
    const isOnlyAction = this.meant || this.actions.filter(({ index }) => index).length === 1;
    const isPlain = isOnlyAction && ["cell", "seat", "place"].includes(kind);
    return action.pile || selection.length > 1 || isPlain ? complete[0] : null;
  }

  /** The move that putting the selected cards in a zone would be. @param {number} zone */
  droppedIn(zone) {
    const { name, per, owner } = this.game.zones[zone];
    const found = this.complete.filter(({ move }) => move.action.goal === name);
    const isOwn = per === "game" || (per === "player" && owner === this.view.toMove);
    return this.selection.length && isOwn && found.length === 1 ? found[0] : null;
  }

  /** Selects a whole move, without making it. @param {number[]} codes */
  suggest(codes) {
    return this.perform(async () => {
      const moves = movesFrom(this.game, codes);
      const option = this.options.find(({ code }) => code === codes[0]);
      const picked = moves.filter(({ action }) => action.isStep);
      this.meant = null;
      await this.select([
        ...(option && !this.view.begun && !option.action.pile ? option.ways[0] : []),
        ...picked.map(({ action, args }) => this.idOf(action, args[0])),
      ]);
      const isIt = (/** @type {Choice} */ choice) => !without(choice.codes, codes).length;
      const alone = option ? { move: option, codes: [option.code], things: null } : null;
      this.favoured = this.complete.find(isIt) ?? alone;
      this.isHinted = true;
    });
  }

  /** Cards that can be pressed, and are not on the table. */
  get tray() {
    const ids = [...this.options.flatMap(({ ways }) => ways[0]), ...this.first, ...this.next];
    const cards = [...new Set([...ids, ...this.selection])].filter((id) => kindOf(id) === "card");
    return cards.map(numbersOf).flatMap(([zone, face]) => (zone === TRAY ? face : []));
  }

  /** What a counter would become, by the one move that it stands for. @param {number} index */
  foreseen(index) {
    const option = this.options.find(({ ways }) => `${ways[0]}` === `value ${index}`);
    if (!option?.preview.length || this.game.hasSecrets) return null;
    const change = splitEvents(this.game, option.preview).find(
      (event) => event.template.form === "change" && numbersIn(event)[0] === index,
    );
    return change ? numbersIn(change)[1] : this.view.values[index];
  }
}
