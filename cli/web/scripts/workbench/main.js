// @ts-check
// Where the page of `nightdsl workbench` starts.

import { Link } from "#online/link.js";
import { showConnection, showDeadEnd } from "#online/notices.js";
import { attendTo } from "#screens/keys.js";
import { find } from "#table/dom.js";
import { Bench } from "#workbench/bench.js";

find("#page")?.replaceChildren();

const link = new Link(
  { key: location.hash.slice(1) },
  {
    notice: showConnection,
    hear: (news) => bench.hear(news),
    giveUp({ message }) {
      bench.close();
      showDeadEnd(message);
    },
  },
);
export const bench = new Bench(link);

addEventListener("hashchange", () => location.reload());
attendTo(() => bench.screen);
