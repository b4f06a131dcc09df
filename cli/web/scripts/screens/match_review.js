// @ts-check
// Stepping through a game that this page runs itself.

import { Frames } from "#local/frames.js";
import { Review } from "#screens/review.js";
import { button } from "#table/dom.js";

export class MatchReview extends Review {
  /**
   * @param {import("#local/match.js").Match} match @param {import("#screens/page.js").Page} host
   * @param {{ viewers: number[], viewer: number, position?: number, record?: string }} options
   *   `record` is the text that it was opened from.
   */
  constructor(match, host, options) {
    super(match.game, { ...options, people: match.people });
    this.match = match;
    this.host = host;
    this.record = options.record;
  }

  get tools() {
    return this.host.tools;
  }

  get end() {
    return this.match.end;
  }

  /** @param {number} viewer */
  async sightOf(viewer) {
    return new Frames(this.match, viewer).all();
  }

  draw(isMoving = false) {
    this.host.noteReview(this);
    super.draw(isMoving);
  }

  /** @param {Scene} scene */
  buttons({ moment, viewer }) {
    const { host, match } = this;
    return [
      button("Play from here", () => host.playFrom(match, this.position, viewer), {
        disabled: moment.view.toMove < 0 || Boolean(moment.failure),
      }),
      button("Close", () => host.leaveReview()),
    ];
  }
}
