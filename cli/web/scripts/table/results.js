// @ts-check
// How a round or the game came out, and where the points came from.

import { AT_THE_START, BEFORE, ranked } from "#frames/ledger.js";
import { capital, eventText, listed, signed } from "#frames/words.js";
import { cardRow } from "#table/cards.js";
import { mainButton, showDialog } from "#table/dialogs.js";
import { h } from "#table/dom.js";
import { inOrder } from "#table/faces.js";
import { seatBadge, withIcons } from "#table/icons.js";
import { prompt } from "#table/prompt.js";

/** @param {Scene} scene */
export function verdict({ game, people, moment }) {
  const { winners, ending } = moment.view;
  if (!winners.length) {
    if (game.isContest) return ending?.isLoss ? "Nobody wins." : "The game is a draw.";
    return ending?.isLoss ? "The game is lost." : "The game is over.";
  }
  const isYou = (/** @type {number} */ seat) => people.length === 1 && people[0] === seat;
  const names = listed(winners.map((seat) => (isYou(seat) ? "you" : game.seats[seat].label)));
  return winners.some(isYou)
    ? `${capital(names)} win!`
    : `${names} win${winners.length === 1 ? "s" : ""}.`;
}

/** @param {Scene} scene */
function whyItEnded({ game, log, moment }) {
  const said = log.slice(0, moment.told).findLast(({ kind }) => kind === "ending");
  return withIcons(game, [said?.text, moment.view.ending?.reason].filter(Boolean).join(" "));
}

/** A column for each seat, from the first to the last. @param {Game} game @param {Account} account @param {number[]} winners */
function scoreTable(game, { rows, totals }, winners = []) {
  const order = game.isContest ? ranked(game, totals, winners) : [{ seat: 0, place: 0 }];
  const head = order.map(({ seat, place }) =>
    h(
      "th",
      { scope: "col" },
      place > 0 && [
        h("small", {}, ordinal(place)),
        seatBadge(game, seat),
        h("span", {}, game.seats[seat].label),
      ],
    ),
  );
  /** @param {string} label @param {number[]} points @param {(points: number) => string} write */
  const row = (label, points, write) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, withIcons(game, label)),
      order.map(({ seat }) => h("td", {}, write(points[seat]))),
    );
  const plainly = (/** @type {number} */ points) => String(points).replace("-", "−");
  const body = rows.map(([label, points]) =>
    row(
      label,
      points,
      [BEFORE, AT_THE_START].includes(label) ? plainly : (x) => (x ? signed(x) : ""),
    ),
  );
  const total = row(game.score?.sign === -1 ? "Total (lower is better)" : "Total", totals, plainly);
  return h(
    ".scrolls",
    {},
    h(
      "table.scores",
      {},
      h("thead", {}, h("tr", {}, h("td"), head)),
      h("tbody", {}, body),
      h("tfoot", {}, total),
    ),
  );
}

const ordinal = (/** @type {number} */ place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** With the cards that were shown, since they may be what was scored. @param {Scene} scene @param {RoundResult} result */
function roundResult(scene, { lines, account, shown }) {
  const { game } = scene;
  const hands = shown.filter(
    ({ zone, faces }) => faces.length && game.zones[zone].per === "player",
  );
  return [
    lines.map(({ text }) => h("p", {}, withIcons(game, text))),
    scoreTable(game, account),
    hands.map(({ zone, faces }) =>
      h(
        ".shown",
        {},
        h("span.label", {}, capital(game.names.zone[zone])),
        cardRow({ ...scene, picking: null }, zone, inOrder(game, faces)),
      ),
    ),
  ];
}

/** @param {Scene} scene @param {RoundResult} result */
export const showRoundResult = (scene, result) =>
  showDialog(
    `Round ${result.round} is over`,
    (close) => [roundResult(scene, result), h(".buttons", {}, mainButton("Next round", close))],
    { isWide: true },
  );

/** The whole game so far, and then its rounds from the latest. @param {Scene} scene @param {RoundResult[]} rounds */
export function showScores(scene, rounds) {
  const { game, moment } = scene;
  const { account, view } = moment;
  if (!account) return;
  const content = (/** @type {() => void} */ close) => [
    view.ending && h("p", {}, whyItEnded(scene)),
    scoreTable(game, account, view.winners),
    view.ending && h(".buttons", {}, mainButton("See the table", close)),
    rounds
      .toReversed()
      .map((result, at) =>
        h(
          "details",
          { open: !at },
          h("summary", {}, `Round ${result.round}`),
          roundResult(scene, result),
        ),
      ),
  ];
  showDialog(view.ending ? verdict(scene) : "Where the points came from", content, {
    isWide: true,
  });
}

/** @param {Scene} scene @param {Markup} buttons */
export const endingPrompt = (scene, buttons) =>
  prompt("ended", h("b", {}, verdict(scene)), h("p.note", {}, whyItEnded(scene)), buttons);

/** @param {Game} game @param {GameEvent} failure @param {Markup} buttons */
export function failurePrompt(game, failure, buttons) {
  const { rule, hint, at } = failure.template;
  const where = [rule && `in \`${rule}\``, at && `at ${at}`].filter(Boolean).join(", ");
  const words = [eventText(game, failure), hint, where && `(${where})`].filter(Boolean);
  const heading = [h("b", {}, "The rules have failed."), " The record shows their designer how."];
  return prompt(
    "failed",
    heading,
    h("p.note.refusal", { role: "alert" }, words.join(" ")),
    buttons,
  );
}
