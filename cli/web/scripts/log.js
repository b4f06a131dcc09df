// The log: all that the viewer has been told, with the newest at the bottom.

import { seatBadge } from "./badges.js";
import { h } from "./dom.js";

let logged = []; // the frame of each of the log's children

function entry(game, { lines, step }) {
  const line = ({ kind, text }) =>
    h(`p.${kind}`, {}, kind === "move" && seatBadge(game, step.seat), h("span", {}, text));
  return h(".entry", {}, lines.map(line));
}

export function drawLog({ game, sight, position }) {
  const log = document.getElementById("log");
  const frames = sight.frames.slice(0, position + 1).filter((frame) => frame.lines.length);
  let kept = 0;
  while (kept < logged.length && logged[kept] === frames[kept]) kept++;
  while (log.children.length > kept) log.lastChild.remove();
  for (const frame of frames.slice(kept)) log.append(entry(game, frame));
  logged = frames;
  log.scrollTop = log.scrollHeight;
}

// On a narrow screen the log takes the table's place.
export function toggleLog() {
  const log = document.getElementById("log");
  const isOpen = document.body.classList.toggle("reading-log");
  log.scrollTop = log.scrollHeight;
  return isOpen;
}
