// @ts-check
// How a player tells the designer something: a note at any move, and a rating at the end.

import { mainButton, showDialog } from "#table/dialogs.js";
import { button, find, h, typedIn } from "#table/dom.js";
import { setBanner, showRefusal } from "#online/notices.js";

const NOTE_LETTERS = 2000;
const THANKS = 2500; // milliseconds
const RATINGS = [1, 2, 3, 4, 5];

/** It outlasts the dialog, so that a slip of the finger loses nothing. */
let draft = "";

/** @param {import("#online/link.js").Link} link @param {number} frame */
export function writeNote(link, frame) {
  const send = async () => {
    try {
      await link.ask("note", { frame, text: draft });
    } catch (refusal) {
      return showRefusal(refusal);
    }
    draft = "";
    setBanner("thanks", "Your note has been kept for the designer.");
    setTimeout(() => setBanner("thanks", null), THANKS);
  };
  showDialog("A note for the designer", (close) => [
    h("textarea", {
      rows: 5,
      maxlength: NOTE_LETTERS,
      value: draft,
      "aria-label": "Note",
      placeholder: "What is confusing, dull or fun just here?",
      onInput: (/** @type {Event} */ event) => (draft = typedIn(event)),
    }),
    h("p.aside", {}, "It is kept with this move. Only the host sees it, once the game is over."),
    h(
      ".buttons",
      {},
      mainButton("Send", () => (close(), draft.trim() && send())),
    ),
  ]);
  find("dialog textarea")?.focus();
}

/** @param {number | null} given @param {(rating: number) => unknown} rate */
export const ratingField = (given, rate) =>
  h(
    ".rating",
    { role: "group", "aria-label": "Your rating" },
    h("span", {}, given ? "Thank you" : "Your rating"),
    RATINGS.map((rating) =>
      button(rating <= (given ?? 0) ? "★" : "☆", () => rate(rating), {
        key: rating,
        "aria-label": `${rating} of ${RATINGS.length}`,
        "aria-pressed": rating === given,
      }),
    ),
  );
