// @ts-check
// Where the page of `nightdsl serve` starts. Its key, after the `#`, makes it a host's or a guest's.

import { Guest } from "#online/guest.js";
import { Host } from "#online/host.js";
import { Link } from "#online/link.js";
import { showConnection, showDeadEnd } from "#online/notices.js";
import { attendTo } from "#screens/keys.js";
import { find } from "#table/dom.js";
import { setSetting, setting } from "#table/settings.js";

const TOKEN_BYTES = 16;

const [key, brought] = location.hash.slice(1).split(".");
const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
// The browser makes it, so that a seat is not lost if the server's answer is.
const kept = setting(`seat ${key}`);
const token = brought || kept || fresh;

/** @type {{ page: Guest | Host | null }} */
export const opened = { page: null };

/** The address bar shows only the invitation, so that copying it gives no seat away.
 * A second seat in one browser stays in the address, and leaves the first as it is. */
function keepToken() {
  const isAnother = kept !== token && setting(`seated ${key}`);
  const isKept = !isAnother && setSetting(`seat ${key}`, token);
  history.replaceState(null, "", isKept ? `#${key}` : `#${key}.${token}`);
}

function start() {
  const link = new Link(
    { key, token },
    {
      notice: showConnection,
      giveUp({ message }) {
        opened.page?.screen?.stop?.();
        opened.page = null;
        showDeadEnd(message);
      },
      hear(news) {
        if (!opened.page && news.hosting) opened.page = new Host(link, news.hosting);
        if (!opened.page && news.game && news.roster) {
          keepToken();
          opened.page = new Guest(link, news.game, news.roster);
        }
        if (typeof news.roster?.seat === "number") setSetting(`seated ${key}`, "yes");
        opened.page?.hear(news);
      },
    },
  );
}

find("#page")?.replaceChildren();
addEventListener("hashchange", () => location.reload());
attendTo(() => opened.page?.screen ?? null);
if (key) start();
else showDeadEnd("Games are played here by invitation. Ask the host for a link.");
