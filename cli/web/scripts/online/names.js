// @ts-check
// A game as the server describes it, with its people's names in place of `Player 1`.

const NUMBERED = /\bPlayer (\d+)\b/g;

/** Seats that the rules name keep those names, since the rulebook uses them. @param {SentGame} sent @param {string[]} names @returns {Game} */
export function gameFrom(sent, names = []) {
  const isNumbered = sent.seats[0].name === "Player 1";
  const named = (/** @type {string} */ text) =>
    text.replace(NUMBERED, (whole, number) => (isNumbered && names[number - 1]) || whole);
  const tables = Object.entries(sent.names).map(([table, words]) => [
    table,
    Object.fromEntries(Object.entries(words).map(([value, text]) => [value, named(text)])),
  ]);
  const seats = sent.seats.map((seat, at) => ({
    ...seat,
    name: named(seat.name),
    label: !names[at] ? seat.label : isNumbered ? names[at] : `${names[at]} (${seat.label})`,
  }));
  const players = seats.length;
  const viewers = { players, onlooker: players, narrator: players + 1 };
  return { ...sent, ...viewers, seats, names: Object.fromEntries(tables) };
}

/** @param {Occupant} sitter */
export const isOpen = ({ name, bot }) => !name && !bot;

/** @param {Status} status */
export const isLive = (status) => status === "waiting" || status === "playing";
