// Records, in the format of docs/records.md. A game is also kept across a reload as its record.

import { PAGE, PLAYER_COUNTS, gameFor } from "#local/game.js";
import { Match } from "#local/match.js";
import { listed, nameOf } from "#frames/words.js";

const CHANCES = ["shuffle", "roll", "draw"]; // in the order of their templates
const RECORD_NAME = String.raw`"(?:[^"\\]|\\.)*"|[^",:]+`;
const RECORD_LINE = new RegExp(String.raw`^([a-z]+)\b *(${RECORD_NAME})?:(.*)$`, "is");
const RECORD_ITEM = new RegExp(RECORD_NAME, "g");
const HEADER_KEYS = ["game", "players", "set", "rules", "with", "file"];
const OTHER_KEYS = ["seed", "example", "bots", "table", "ending", "winners", "scores", "generator"];
const LAST_LINE = "end of record";
export const LARGEST_SEED = 2n ** 63n - 1n;
export const RECORD_BYTES = 20_000_000;

export class RecordError extends Error {}

const quoted = (name) => (/^$|^\s|\s$|[",:\x00-\x1f]/.test(name) ? JSON.stringify(name) : name);
const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s,_]+/)
    .join(" ")
    .trim();
const keyFor = (table, name) => {
  const keys = Object.keys(table);
  const exact = keys.find((key) => table[key] === name);
  return Number(exact ?? keys.find((key) => folded(table[key]) === folded(name)));
};

const seatWord = (seat) =>
  PAGE.bots.find((bot) => bot.code === seat)?.word ??
  (seat === null ? "person" : seat ? `search:${seat}` : "random");

function seatFrom(word) {
  if (word === "person") return null;
  if (word === "random") return 0;
  const named = PAGE.bots.find((bot) => bot.word === word);
  if (named) return named.code;
  const effort = Number(/^search:(\d+)$/.exec(word)?.[1]);
  return effort >= 1 && effort <= PAGE.simulations.most ? effort : PAGE.simulations.usual;
}

function chanceLine(game, { number, slots }) {
  const [
    {
      values: [subject],
    },
    { values },
  ] = slots;
  const isRoll = CHANCES[number] === "roll";
  const table = isRoll ? game.values[subject].names : "card_key";
  const name = game.names[isRoll ? "value_key" : "zone_key"][subject];
  return chanceText({
    key: CHANCES[number],
    name,
    items: values.map((v) => nameOf(game, table, v)),
  });
}

const chanceText = ({ key, name, items }) =>
  `${key} ${quoted(name)}: ${items.map(quoted).join(", ")}`.trimEnd();

const chanceLines = (game, step) =>
  step.events.filter((event) => event.kind === "chance").map((event) => chanceLine(game, event));

function resultLines(match) {
  const { ending, winners } = match.view(match.game.narrator, match.end);
  if (!ending || match.failure) return [];
  return [
    `ending: ${quoted(ending.name)}`,
    `winners: ${winners.map((seat) => seat + 1).join(", ")}`.trimEnd(),
    `scores: ${match.finalScores().join(", ")}`.trimEnd(),
  ];
}

export function recordText(match) {
  const { game } = match;
  const result = resultLines(match);
  const lines = [
    `seed: ${match.seed}`,
    ...(match.fromExample ? [`example: ${quoted(game.example.name)}`] : []),
    `table seats: ${quoted(match.seats.map(seatWord).join(","))}`,
    ...match.steps.flatMap((step) => [
      ...(step.move ? [`seat ${step.seat + 1}: ${step.move.text}`] : []),
      ...chanceLines(game, step),
    ]),
    ...(result.length ? result : [`generator: ${match.generator}`]),
  ];
  return `${game.header}${lines.join("\n")}\n${LAST_LINE}\n`;
}

export const textIn = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsText(file);
  });

function meaningfulLines(text) {
  return text
    .split(/\r*\n|\r/)
    .map((line, index) => ({ text: line.replace(/\x1a$/, "").trim(), number: index + 1 }))
    .filter((line) => line.text && !line.text.startsWith("#"));
}

function parsedLine({ text, number }) {
  if (text.startsWith("|")) return { key: "file", text };
  const [, word = "", subject = "", rest = ""] = RECORD_LINE.exec(text) ?? [];
  const [key, value] = [word.toLowerCase(), rest.trim()];
  const unquoted = (name) => (name.startsWith('"') ? JSON.parse(name) : name);
  if ([...HEADER_KEYS, ...OTHER_KEYS, ...CHANCES, "seat"].includes(key)) {
    try {
      const names = key === "seat" ? [] : (value.match(RECORD_ITEM) ?? []);
      const items = names
        .map((name) => name.trim())
        .filter(Boolean)
        .map(unquoted);
      return { key, name: unquoted(subject.trim()), value, items, text };
    } catch {
      // A name's quotes are damaged, which is said below.
    }
  }
  throw new RecordError(`Line ${number} of this record is damaged.`);
}

function parsedRecord(text) {
  const [first, ...lines] = meaningfulLines(text);
  const version = /^nightdsl record (\d+)$/.exec(folded(first?.text ?? ""))?.[1];
  if (!version) throw new RecordError("This file is not a record of a game.");
  if (version !== "1") throw new RecordError("This record was made by a newer nightdsl.");
  if (folded(lines.pop()?.text ?? "") !== LAST_LINE) {
    throw new RecordError("This record is cut short, or has something after its end.");
  }
  return lines.map(parsedLine);
}

function wholeNumber(line, name, most) {
  if (!/^\d{1,20}$/.test(line?.value ?? "") || BigInt(line.value) > most) {
    throw new RecordError(`This record's “${name}” line is missing or damaged.`);
  }
  return BigInt(line.value);
}

// A name that these rules lack makes an outcome that fits nowhere. So no index is out of range.
function scriptFor(game, lines) {
  return lines.flatMap(({ key, name, items }) => {
    const subject = keyFor(game.names[key === "roll" ? "value_key" : "zone_key"], name);
    const table = key === "roll" ? game.values[subject]?.names : "card_key";
    const values = items.map((item) => (table ? keyFor(game.names[table], item) : Number(item)));
    const fits = [subject, ...values].every(Number.isSafeInteger);
    if (!fits || (key !== "shuffle" && values.length !== 1)) return [-1, 0, 0];
    return [CHANCES.indexOf(key), subject, values.length, ...values];
  });
}

// Plays as much as the rules allow, and returns what stopped it, if anything.
function playSteps(match, turns, isFinished) {
  for (const [index, { line, chances }] of turns.entries()) {
    if (line) {
      const moves = match.legalMoves();
      const said = folded(line.value);
      const move =
        moves.find((each) => each.text === line.value) ??
        moves.find((each) => [each.text, each.fullText].map(folded).includes(said));
      if (!move || Number(line.name) !== match.toMove + 1) {
        return `These rules do not allow move ${index}, “${line.text}”.`;
      }
      match.play(move, scriptFor(match.game, chances));
    }
    const happened = chanceLines(match.game, match.steps.at(-1));
    // An unfinished record may leave its last chance to the seed.
    if (!isFinished && index === turns.length - 1) happened.splice(chances.length);
    if (folded(happened.join("\n")) !== folded(chances.map(chanceText).join("\n"))) {
      match.rewind(Math.max(0, index - 1));
      const when = index ? `after move ${index}` : "before the first move";
      return `These rules shuffle, roll or draw differently ${when}.`;
    }
  }
  return "";
}

function headerOf(lines, keys = HEADER_KEYS) {
  return lines
    .filter((line) => keys.includes(line.key))
    .map((line) => line.text)
    .join("\n")
    .toLowerCase();
}

const titleIn = (lines) => lines.find((line) => line.key === "game")?.items.join(", ") ?? "";

// What a list of kept games shows. Null if it is not this page's game with these options, though it
// may be an earlier edition of that.
export async function summaryOf(text) {
  const lines = parsedRecord(text);
  const players = Number(lines.find((line) => line.key === "players")?.value);
  if (titleIn(lines) !== PAGE.title || !PLAYER_COUNTS.includes(players)) return null;
  const ours = parsedRecord((await gameFor(players)).header + LAST_LINE);
  if (headerOf(lines, ["set"]) !== headerOf(ours, ["set"])) return null;
  const count = (key) => lines.filter((line) => line.key === key).length;
  return { players, moves: count("seat"), isOver: count("ending") > 0 };
}

// Resolves to a match, and `doubts`: sentences on how the record and this page's rules differ.
// It `isFaithful` if it plays out as it did, even so.
export async function readRecord(text) {
  const lines = parsedRecord(text);
  const fact = (key, name = "") => lines.find((line) => line.key === key && line.name === name);
  const players = Number(wholeNumber(fact("players"), "players", 1000n));
  const elsewhere = "To see it under its own rules, run: nightdsl export FILE.record";
  const [title, ownTitle] = [titleIn(lines), PAGE.title].map((each) => each.split(" (")[0]);
  if (title && title !== ownTitle) {
    throw new RecordError(`This is a record of another game, ${title}. ${elsewhere}`);
  }
  if (!PLAYER_COUNTS.includes(players)) {
    const counts = listed(PLAYER_COUNTS.map(String), "or");
    throw new RecordError(
      `This record is for ${players}, and this page for ${counts}. ${elsewhere}`,
    );
  }
  const game = await gameFor(players);
  const example = fact("example")?.items[0];
  if (example !== undefined && example !== game.example?.name) {
    throw new RecordError(`This record starts from an example. ${elsewhere}`);
  }
  const turns = [{ line: null, chances: [] }];
  for (const line of lines) {
    if (line.key === "seat") turns.push({ line, chances: [] });
    if (CHANCES.includes(line.key)) turns.at(-1).chances.push(line);
  }
  const sitting = (
    fact("table", "seats")?.items.join(",") ??
    fact("bots")?.value ??
    "person"
  ).split(",");
  const match = new Match(game, {
    seed: wholeNumber(fact("seed"), "seed", LARGEST_SEED),
    seats: game.seats.map((_, seat) => seatFrom((sitting[seat] ?? sitting[0]).trim())),
    fromExample: example !== undefined,
    script: scriptFor(game, turns[0].chances),
  });

  const result = ["ending", "winners", "scores"].flatMap((key) => fact(key)?.text ?? []);
  let stopped = playSteps(match, turns, result.length > 0);
  if (!stopped && folded(resultLines(match).join()) !== folded(result.join())) {
    stopped = "Under these rules the game does not end as the record says.";
  }
  if (!stopped && fact("generator")) {
    match.generator = BigInt.asIntN(
      64,
      wholeNumber(fact("generator"), "generator", 2n ** 64n - 1n),
    );
  }
  const isOurs = headerOf(lines) === headerOf(parsedRecord(game.header + LAST_LINE));
  const origin = isOurs ? "" : `This record was made under other rules or options. ${elsewhere}`;
  return { match, isFaithful: !stopped, doubts: [stopped, origin].filter(Boolean) };
}
