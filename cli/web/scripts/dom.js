// Making elements. Text only ever becomes text nodes, so nothing in a game is read as markup.

// `h("button.primary", { onclick }, "Play")`. Attributes and children that are false or null are
// left out, and `vars` sets custom properties for the styles.
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (name !== "vars") element.setAttribute(name, value === true ? "" : value);
    else for (const key in value) element.style.setProperty(`--${key}`, value[key]);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

// `choices` are [value, label] pairs.
export function dropdown(choices, chosen, onchange, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { selected: value === chosen }, label),
  );
  const changed = (event) => onchange(choices[event.target.selectedIndex][0]);
  return h("select", { onchange: changed, ...attributes }, options);
}

export const withKey = (root, key) => root.querySelector(`[data-key="${CSS.escape(key)}"]`);

// Drawing afresh would drop the keyboard's focus, so it goes to the element with the same key.
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const wanted = children.flat().filter(Boolean);
  // A last child that is there already stays put, or a slider in it would be let go mid-drag.
  const staying = wanted.at(-1)?.parentNode === parent ? wanted.pop() : null;
  for (const child of [...parent.childNodes]) if (child !== staying) child.remove();
  parent.prepend(...wanted);
  if (key) withKey(parent, key)?.focus({ preventScroll: true });
}

export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

export function showDialog(title, content, { onclose, isWide = false } = {}) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    {
      class: [isWide && "wide"],
      "aria-label": title,
      onclose: () => (dialog.remove(), onclose?.()),
      onclick: (event) => event.target === dialog && close(),
    },
    h("header", {}, h("h2", {}, title), button("×", close, { "aria-label": "Close" })),
    h(".content", { tabindex: isWide && 0, autofocus: isWide }, content(close)),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function showMessage(title, sentences, options) {
  const content = (close) => [
    sentences.map((sentence) => h("p", {}, sentence)),
    h(".buttons", {}, button("OK", close, { class: ["primary"], autofocus: true })),
  ];
  showDialog(title, content, options);
}
