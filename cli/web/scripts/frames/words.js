// @ts-check
// Putting words to the integers that the module emits, as interpreter/api/events.py and
// phrasing.py do.

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(
  " ",
);

const SEVERAL = / and | ×\d+$|^\d+ cards$|^[a-z]+ -?\d+s$/;

export const spaced = (/** @type {string} */ name) => name.replaceAll("_", " ");

export const capital = (/** @type {string} */ text) =>
  text.replace(/^./u, (first) => first.toUpperCase());

export const counted = (/** @type {number} */ number, /** @type {string} */ noun) =>
  `${number} ${noun}${number === 1 ? "" : "s"}`;

export const signed = (/** @type {number} */ number) =>
  `${number < 0 ? "−" : "+"}${Math.abs(number)}`;

/**
 * A named value may also be a number that has no name.
 * @param {Game} game @param {string} table @param {number} value
 */
export function nameOf(game, table, value) {
  const isNumber = !table || (table.startsWith("values:") && value !== -1);
  return game.names[table]?.[value] ?? (isNumber ? String(value) : "none");
}

/** @param {string[]} words */
export function listed(words, last = "and") {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

/**
 * Each different item, and how many there are of it.
 * @template T @param {T[]} items
 */
export function tally(items) {
  /** @type {Map<T, number>} */
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/**
 * The items that are left when one copy of each of `others` is taken away.
 * @template T @param {T[]} items @param {T[]} others
 */
export function without(items, others) {
  const owed = tally(others);
  return items.filter((item) => {
    const count = owed.get(item) ?? 0;
    owed.set(item, count - 1);
    return count <= 0;
  });
}

/**
 * @template T, K @param {T[]} items @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @param {Game} game @param {number[]} emitted @returns {GameEvent[]} */
export function splitEvents(game, emitted) {
  const events = [];
  for (let at = 0; at < emitted.length; ) {
    const number = emitted[at++];
    const audience = emitted[at++];
    const template = game.templates[number];
    const slots = template.parts.flatMap((part) => {
      if (typeof part === "string") return [];
      const length = part[0] === "list" ? emitted[at++] : 1;
      at += length;
      return { kind: part[0], names: part[1], values: emitted.slice(at - length, at) };
    });
    events.push({ number, kind: template.kind, template, audience, slots });
  }
  return events;
}

/** The first integer of each slot. @param {GameEvent} event */
export const numbersIn = (event) => event.slots.map((slot) => slot.values[0]);

/** @param {{ audience: number }} thing @param {number} viewer */
export const isToldTo = (thing, viewer) => Boolean((thing.audience >> viewer) & 1);

/** @param {Game} game @param {string} names @param {number[]} values */
export function several(game, names, values) {
  const runs = [...tally(values.toSorted((a, b) => a - b))];
  const words = runs.map(([item, count]) => {
    const name = nameOf(game, names, item);
    if (runs.length < values.length && /^-?\d+$/.test(name) && count < NUMBER_WORDS.length) {
      return `${NUMBER_WORDS[count]} ${name}${count > 1 ? "s" : ""}`;
    }
    return count > 1 ? `${name} ×${count}` : name;
  });
  return listed(words) || "nothing";
}

/** @param {Game} game @param {Slot} slot */
function slotText(game, { kind, names, values }) {
  if (kind === "skip") return "";
  if (kind === "count") return values[0] === 1 ? "a card" : `${values[0]} cards`;
  return kind === "list" ? several(game, names, values) : nameOf(game, names, values[0]);
}

/** @param {Game} game @param {GameEvent} event */
function wordsIn(game, { template, slots }) {
  let next = 0;
  return template.parts.map((part) =>
    typeof part === "string" ? part : slotText(game, slots[next++]),
  );
}

/** Why a counter has changed, if the rules say. @param {Game} game @param {GameEvent} event */
export const reasonIn = (game, event) => wordsIn(game, event).slice(4).join("").replace(/\.$/, "");

/** @type {Record<string, (game: Game, event: GameEvent, words: string[]) => string>} */
const FORMS = {
  transfer({ names }, event, words) {
    const [[target, , source], table] = [numbersIn(event), event.slots[0].names];
    const [, , things, , origin, end] = words;
    const [taker, giver] = [target, source].map((place) => names[`${table}_owner`][place]);
    const [own, uses] = [names[`${table}_own`], table === "zone" ? names.zone_use : {}];
    if (!taker) {
      if (giver) return `${giver} moves ${things} from ${own[source]} to ${words[0]}${end}`;
      return `${things} ${SEVERAL.test(things) ? "go" : "goes"} from ${origin} to ${words[0]}${end}`;
    }
    const onto = uses[target] === "hand" || table === "goods" ? "" : ` to ${own[target]}`;
    if (giver && giver !== taker) {
      return `${taker} gets ${things} from ${origin}${onto && ","}${onto}${end}`;
    }
    const verb = uses[source] === "deck" ? "draws" : giver && onto ? "moves" : "takes";
    return `${taker} ${verb} ${things} from ${own[source] ?? origin}${onto}${end}`;
  },

  showing({ names }, event, [place, cards, ...to]) {
    const [zone] = numbersIn(event);
    const owner = names.zone_owner[zone];
    if (owner) return `${owner} shows ${cards} from ${names.zone_own[zone]}${to.join("")}.`;
    return `From ${place}, shown${to.join("") || " to all"}: ${cards}.`;
  },

  change(game, event, [counter, goes]) {
    const [[, now, was], why] = [numbersIn(event), reasonIn(game, event)];
    const way = now > was ? "up" : "down";
    return `${counter}${goes}${way} by ${Math.abs(now - was)}, to ${now}${why && ": "}${why}.`;
  },
};

/** @param {Game} game @param {GameEvent} event */
export function eventText(game, event) {
  const [words, [first = ""]] = [wordsIn(game, event), event.template.parts];
  if (typeof first === "string") return words.join("");
  const text = FORMS[event.template.form]?.(game, event, words) ?? words.join("");
  const isPlace = first[0] === "count" || ["zone", "value", "goods"].includes(first[1]);
  return isPlace ? capital(text) : text;
}
