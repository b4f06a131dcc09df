// Makes moves with only what is on the page. It reads the page's state just to know what to press.
async (moves) => {
  const { page } = await import("#screens/main.js");
  const { movesFrom } = await import("#frames/moves.js");
  const { without } = await import("#frames/words.js");
  const { session, match } = page.played;
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  const find = (selector) => document.querySelector(selector);

  async function decision() {
    for (let tries = 0; tries < 2000; tries++) {
      (find("dialog[open] .primary") ?? find(".curtain .primary"))?.click();
      await tick();
      if (session.picking && find(".deciding")) return session.picking;
    }
    throw new Error("No decision was offered");
  }

  async function finish(picking, move) {
    const button = () => find(`[data-move="${CSS.escape(move.text)}"]`);
    for (let turns = 0; !button() && turns < 3; turns++) {
      [...document.querySelectorAll(".prompt button")].find((x) => x.textContent.includes("↻"))?.click();
      await picking.queue;
    }
    const form = find(`.form[data-action="${CSS.escape(move.action.name)}"]`);
    if (!button() && !form) throw new Error(`There is no button for ${move.text}`);
    if (button()) return button().click();
    for (const [i, { names }] of move.action.parameters.entries()) {
      const list = form.querySelectorAll("select")[i];
      const text = session.game.names[names.replace("move:", "shape:")]?.[move.args[i]];
      list.selectedIndex = [...list.options].findIndex((x) => x.text === (text ?? `${move.args[i]}`));
      list.dispatchEvent(new Event("change"));
      await picking.queue;
    }
    form.querySelector(".move").click();
  }

  const offers = [];
  for (const codes of moves) {
    const start = match.end;
    while (match.end - start < codes.length) {
      const [picking, before] = [await decision(), match.end];
      if (before === start) offers.push(picking.options.map(({ code }) => code));
      const left = codes.slice(before - start);
      const option = picking.options.find(({ code }) => code === left[0]);
      const opening = picking.openings.find(({ codes }) => !codes.length || codes[0] === left[0]);
      const steps = movesFrom(session.game, left).filter(({ action }) => action === opening?.step);
      const picked = steps.map(({ action, args }) => picking.idOf(action, args[0]));
      const ids = opening ? [...opening.ids, ...picked] : option.ways.at(-1);
      for (const id of without(ids, picking.selection)) {
        const thing = find(`[data-key="${id}"].legal`);
        if (!thing) throw new Error(`${id} of ${option.text} is not highlighted`);
        thing.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        await picking.queue;
      }
      if (match.end === before) await finish(picking, opening?.move ?? option);
      await picking.queue;
      if (match.end === before) throw new Error(`${option.text} was not made`);
    }
  }
  await tick();
  return offers;
};
