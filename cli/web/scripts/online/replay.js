// @ts-check
// Stepping through a game that a server has run.

import { Review } from "#screens/review.js";
import { button } from "#table/dom.js";

/** @param {SentReplay} sent */
export const sightFrom = ({ frames, positions }) =>
  frames.map((frame, at) => ({ frame, position: positions[at] }));

export class RemoteReview extends Review {
  /**
   * @param {Game} game @param {ConstructorParameters<typeof Review>[1]} options
   * @param {object} host
   * @param {Review["sightOf"]} host.sightOf
   * @param {() => import("#table/table.js").Tool[]} host.tools
   * @param {() => void} host.close
   */
  constructor(game, options, host) {
    super(game, options);
    this.host = host;
  }

  get tools() {
    return this.host.tools();
  }

  /** @param {number} viewer */
  sightOf(viewer) {
    return this.host.sightOf(viewer);
  }

  /** @type {Review["buttons"]} */
  buttons() {
    return button("Close", this.host.close);
  }
}
