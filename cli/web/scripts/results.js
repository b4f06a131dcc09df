// How a round or the game came out.

import { seatBadge } from "./badges.js";
import { button, h, showDialog } from "./dom.js";
import { promptBar } from "./prompt.js";
import { capital, eventText, listed, spaced } from "./words.js";

export function verdict({ game, match, frame }) {
  const { winners, ending } = frame.view;
  if (!winners.length) return ending.isLoss ? "Nobody wins." : "The game is a draw.";
  const isYou = (seat) => match.people.length === 1 && match.people[0] === seat;
  const names = listed(winners.map((seat) => (isYou(seat) ? "you" : game.seats[seat].name)));
  if (winners.some(isYou)) return `${capital(names)} win!`;
  return `${names} win${winners.length === 1 ? "s" : ""}.`;
}

export function endingBar(scene, buttons) {
  const { game, match, frame } = scene;
  const why = frame.lines.filter((line) => line.kind === "ending").map((line) => line.text);
  // Public scores are beside the seats already.
  const secret = frame.view.scores ? [] : match.finalScores();
  const scores = secret.map((score, seat) => `${game.seats[seat].name}: ${score}.`);
  const note = h("p.note", {}, [...why, ...scores].join(" "));
  return promptBar(h("b", {}, verdict(scene)), note, buttons, "ended");
}

export function failureBar({ game, match }, buttons) {
  const { rule, hint, at } = match.failure.template;
  const where = [rule && `in \`${rule}\``, at && `at ${at}`].filter(Boolean).join(", ");
  const words = [eventText(game, match.failure), hint, where && `(${where})`].filter(Boolean);
  const note = h("p.note.refusal", { role: "alert" }, words.join(" "));
  const heading = [h("b", {}, "The rules have failed."), " The record shows their designer how."];
  return promptBar(heading, note, buttons, "failed");
}

// A new deal wipes the table, so play stops for a moment to say how the last one ended.
export function endsDeal({ isNewRound, isSilent, step, view }) {
  const isDealt = step.events.some((event) => event.kind === "chance");
  return isNewRound && !isSilent && isDealt && view.round > 1 && !view.ending && !step.halted;
}

export function showRoundResult({ game, frame }, onclose) {
  const { lines, view, scoresBefore } = frame;
  const before = lines.slice(
    0,
    lines.findIndex((line) => line.kind === "round"),
  );
  const row = (score, seat) => {
    const change = score - scoresBefore[seat];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, seatBadge(game, seat), game.seats[seat].name),
      h("td", {}, change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "0"),
      h("td", {}, h("b", {}, score)),
    );
  };
  const head = (words) => h("th", { scope: "col" }, capital(spaced(words)));
  const content = (close) => [
    before.filter((line) => line.kind !== "detail").map((line) => h("p", {}, line.text)),
    view.scores &&
      h(
        "table.scores",
        {},
        h("tr", {}, ["", "change", game.scoreName].map(head)),
        view.scores.map(row),
      ),
    h(".buttons", {}, button("Next round", close, { class: ["primary"], autofocus: true })),
  ];
  showDialog(`Round ${view.round - 1} is over`, content, { onclose });
}
