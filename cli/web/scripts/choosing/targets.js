// @ts-check
// The things on the table that make up a move. Each has an id, such as `card 3 17` or `cell 12`.

import { cardsOf } from "#frames/moves.js";
import { belongsTo, facesIn, thingOf } from "#frames/view.js";
import { numbersIn, splitEvents, without } from "#frames/words.js";

/** The box. Cards to choose that are not on the table are laid out from it. */
export const TRAY = 0;

export const cardId = (/** @type {number} */ zone, /** @type {number} */ face) =>
  `card ${zone} ${face}`;
export const kindOf = (/** @type {string} */ id) => id.split(" ")[0];
export const numbersOf = (/** @type {string} */ id) => id.split(" ").slice(1).map(Number);

export class Targets {
  /** @param {Game} game @param {View} view */
  constructor(game, view) {
    this.game = game;
    this.view = view;
  }

  /**
   * The zones or counters that an argument may be in, the mover's first.
   * @param {Place[]} places @param {Target} target @param {number[]} args
   */
  among(places, { names, whose }, args = []) {
    const { game, view } = this;
    const named = [...places.keys()].filter((at) => names.includes(places[at].name));
    const heldBy = (/** @type {number} */ seat) =>
      named.filter(
        (at) => !["player", "team"].includes(places[at].per) || belongsTo(game, places[at], seat),
      );
    const owner = whose === "mover" ? view.toMove : args[Number(whose)];
    return owner === undefined ? [...new Set([...heldBy(view.toMove), ...named])] : heldBy(owner);
  }

  /**
   * For one argument. There are none if nothing on the table stands for it.
   * @param {Parameter} parameter @param {number} value @param {number[]} args
   * @returns {string[]}
   */
  of({ kind, names, target }, value, args = []) {
    const { game, view } = this;
    if (!target || target.kind === "turn") return [];
    if (target.kind === "cards") {
      const faces = kind === "card" ? [value] : cardsOf(game, names, value);
      const holds = (/** @type {number} */ zone) =>
        !without(faces, facesIn(view.zones[zone])).length;
      const zone = this.among(game.zones, target, args).find(holds) ?? TRAY;
      return faces.map((face) => cardId(zone, face));
    }
    if (target.kind !== "zone" && target.kind !== "value") return [`${target.kind} ${value}`];
    const places = target.kind === "zone" ? game.zones : game.values;
    const found = this.among(places, target, args).find(
      (at) => thingOf(places[at]).owner === value,
    );
    if (found === undefined) return [];
    const isShown =
      target.kind === "zone"
        ? game.zones[found].shape !== "unlisted"
        : game.values[found].is_listed;
    return isShown ? [`${target.kind} ${found}`] : [];
  }

  /**
   * Each way of pointing out a move, as the things to press.
   * @param {Move} move @param {string | null} landing @returns {string[][]}
   */
  ways({ action, args }, landing) {
    const { game } = this;
    if (action.pile) return [[`zone ${game.zones.findIndex(({ name }) => name === action.pile)}`]];
    // Picking a card in front of a player says which player too.
    const implied = action.parameters.map(({ target }) => target?.whose);
    const each = action.parameters.map((p, i) =>
      implied.includes(i) ? [] : this.of(p, args[i], args),
    );
    const own = each.flat();
    if (!landing || own.includes(landing) || !args.length) return [own];
    const isComplete = each.every((ids, i) => ids.length || implied.includes(i));
    if (!isComplete) return [[...own, landing]];
    return kindOf(own[0]) === "value" && own.length > 1 ? [own, [own[0], landing]] : [own];
  }

  /**
   * The cell or space on which a move would first put something, from its preview.
   * @param {number[]} preview
   */
  landing(preview) {
    const { game } = this;
    for (const event of splitEvents(game, preview)) {
      const [{ topic }, [first, second, third]] = [event.template, numbersIn(event)];
      const cells = event.slots.at(-1)?.values ?? [];
      if (topic === "slid") return `cell ${second}`;
      if (topic === "put") return cells.length === 1 ? `cell ${cells[0]}` : null;
      if (topic === "changed" && game.values[first].shape === "ring" && second > third) {
        return `value ${first}`;
      }
    }
    return null;
  }
}
