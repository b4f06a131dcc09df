// Drawing a whole scene: the seats, the middle of the table, and the bar below.

import { boardElement } from "./board.js";
import { cardRow, inOrder } from "./cards.js";
import { announce, h, redraw } from "./dom.js";
import { fit } from "./fit.js";
import { drawLog } from "./log.js";
import { animate } from "./motion.js";
import { TRAY } from "./picking.js";
import { hasSeatZones, seatElement } from "./seats.js";
import { valueChips } from "./goods.js";
import { valuesOf } from "./values.js";
import { without } from "./words.js";
import { isOnShow, zoneElement } from "./zones.js";

let lastDrawn = null; // the frame
let usesKeyboard = false;

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

// Cards that carry counters and all stay in the box are fixtures, such as pits or tracks.
function fixturesIn({ game, frame }) {
  if (game.board?.tiles) return [];
  const counters = game.values.filter((value) => value.per === "card" && value.is_listed);
  const faces = [...new Set(counters.map((value) => value.owner))];
  return without(faces, frame.view.zones[TRAY].known).length ? [] : inOrder(game, faces);
}

// A row for each owner, with the home seat's nearest.
function fixtureRows(scene, faces) {
  const { game, home } = scene;
  const owners = [...new Set(faces.map((face) => game.faces[face].owner))];
  return owners
    .sort((a, b) => (a === home) - (b === home))
    .map((owner) =>
      h(
        ".zone.fixtures",
        {},
        cardRow(
          scene,
          TRAY,
          faces.filter((face) => game.faces[face].owner === owner),
        ),
        owner !== null && h("span.label", {}, game.seats[owner].name),
      ),
    );
}

function middle(scene) {
  const { game, frame, picking } = scene;
  const shared = [...game.zones.keys()].filter(
    (index) => game.zones[index].per !== "player" && isOnShow(scene, index),
  );
  // A marker on a player or a cell is drawn there.
  const isLoose = ({ per, role, second }, value) =>
    per === "value" ||
    (second && ["card", "cell"].includes(per)) ||
    (per === "game" && (value === null || !["player", "cell"].includes(role)));
  const values = valueChips(scene, valuesOf(scene, isLoose));
  const fixtures = fixturesIn(scene);
  const tray = without(picking?.tray ?? [], fixtures);
  const isBare = !game.board && !game.faces.length;
  // A seat with cards has its last move written under them.
  const news = frame.news.filter((line) => line.kind === "say" || !hasSeatZones(game));
  return h(
    "section.middle-table",
    {
      "aria-label": "Table",
      class: [isBare && "bare", game.faces.some((face) => face.text) && "roomy"],
    },
    game.board && boardElement(scene),
    fixtureRows(scene, fixtures),
    tray.length > 0 && h(".zone.tray.live", {}, cardRow(scene, TRAY, inOrder(game, tray))),
    shared.length > 0 &&
      h(
        ".zones",
        {},
        shared.map((index) => zoneElement(scene, index)),
      ),
    h(".tags", {}, values),
    // With no cards or pieces to watch, the words are all that shows what happened.
    isBare
      ? h(
          ".recent",
          {},
          frame.recent.map(({ kind, text }) => h(`p.${kind}`, {}, text)),
        )
      : h(
          "p.news",
          {},
          news
            .slice(-2)
            .map((line) => line.text)
            .join(" "),
        ),
  );
}

// A scene has the `game`, `match`, `viewer`, their `sight`, the `position` and its `frame`, and the
// `home` seat. While a person decides it also has their `picking`, and `pick` and `play` to call.
export function drawTable(scene, bar) {
  const { game, frame, home } = scene;
  const table = document.getElementById("table");
  const isSeated = hasSeatZones(game);
  const others = [...game.seats.keys()].map((n) => (isSeated ? (home + n) % game.players : n));
  if (isSeated) others.shift();
  redraw(
    table,
    others.length > 0 &&
      h(
        ".seats",
        { class: [isSeated && "with-cards"] },
        others.map((seat) => seatElement(scene, seat)),
      ),
    middle(scene),
    isSeated && seatElement(scene, home, true),
    bar,
  );
  // If what had the focus has gone, the keyboard carries on from the first thing that can be done.
  if (usesKeyboard && document.activeElement === document.body) {
    const wanted = [".prompt .primary", "button.legal", ".prompt .move"];
    const next = wanted.map((selector) => table.querySelector(selector)).find(Boolean);
    next?.focus({ preventScroll: true });
  }
  const { round, direction } = frame.view;
  const facts = [round > 0 && `Round ${round}`, direction < 0 && "Order reversed"];
  document.getElementById("round").textContent = facts.filter(Boolean).join(" · ");
  if (frame === lastDrawn) return;
  drawLog(scene);
  fit(table, { isAfresh: scene.position === 0 || frame.isNewRound });
  if (scene.picking)
    table.querySelector("button.legal")?.closest(".zone")?.scrollIntoView({ block: "nearest" });
  if (!frame.isSilent) {
    if (lastDrawn?.step === scene.match.steps[scene.position - 1]) animate(table, scene);
    announce(
      [...frame.lines.map((line) => line.text), bar.querySelector(".heading").textContent].join(
        " ",
      ),
    );
  }
  lastDrawn = frame;
}
