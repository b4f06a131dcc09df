// @ts-check
// Which frames a viewer has still to be given, as cli/server/frames.py has it.

/**
 * A frame takes the place of any with its index, and of all after. So one is given again to undo.
 * @param {Frame[]} all @param {Frame[]} sent
 */
export function unsent(all, sent) {
  const differing = all.findIndex((frame, at) => frame !== sent[at]);
  if (differing >= 0) return all.slice(differing);
  return all.length < sent.length ? all.slice(-1) : [];
}
