// Putting words to the integers that the module emits, as interpreter/api/events.py does.

export const spaced = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// A named value may also be a number that has no name.
export function nameOf(game, table, value) {
  const isNumber = !table || (table.startsWith("values:") && value !== -1);
  return game.names[table]?.[value] ?? (isNumber ? String(value) : "none");
}

export function listed(words, last = "and") {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

// Each different item, and how many there are of it.
export function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function splitEvents(game, emitted) {
  const events = [];
  for (let at = 0; at < emitted.length;) {
    const number = emitted[at++];
    const audience = emitted[at++];
    const template = game.templates[number];
    const slots = template.parts.filter(Array.isArray).map(([kind, names]) => {
      const length = kind === "list" ? emitted[at++] : 1;
      at += length;
      return { kind, names, values: emitted.slice(at - length, at) };
    });
    events.push({ number, kind: template.kind, template, audience, slots });
  }
  return events;
}

export const isToldTo = (thing, viewer) => Boolean((thing.audience >> viewer) & 1);

function slotText(game, { kind, names, values }) {
  if (kind === "skip") return "";
  if (kind === "count") return values[0] === 1 ? "a card" : `${values[0]} cards`;
  if (kind !== "list") return nameOf(game, names, values[0]);
  const runs = [...tally([...values].sort((a, b) => a - b))];
  const words = runs.map(([item, n]) => nameOf(game, names, item) + (n > 1 ? ` ×${n}` : ""));
  return listed(words) || "nothing";
}

export function eventText(game, { template, slots }) {
  let next = 0;
  const words = template.parts.map((part) =>
    Array.isArray(part) ? slotText(game, slots[next++]) : part,
  );
  const [kind, names] = Array.isArray(template.parts[0]) ? template.parts[0] : [];
  const isCapital = kind === "count" || ["zone", "value", "goods"].includes(names);
  return isCapital ? capital(words.join("")) : words.join("");
}

// If the event tells of cards going from one zone to another: where, and which, as far as it says.
export function transferIn({ kind, slots }) {
  const zones = slots.filter((slot) => slot.names === "zone");
  if ((kind !== "detail" && kind !== "note") || zones.length !== 2) return null;
  const [to, from] = zones.map((slot) => slot.values[0]);
  return { to, from, faces: slots.find((slot) => slot.names === "card")?.values ?? [] };
}

// The items that are left when one copy of each of `others` is taken away.
export function without(items, others) {
  const owed = tally(others);
  return items.filter((item) => !(owed.get(item) > 0 && owed.set(item, owed.get(item) - 1)));
}
