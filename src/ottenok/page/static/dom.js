// Elements and controls. Strings only ever become text nodes, so markup in them stays text.

import { number, t } from "ottenok/words.js";

export const embedded = JSON.parse(document.getElementById("data").textContent);

/** h("a.tab", {href}, "text", child). The properties may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name === "style") Object.assign(element.style, value);
      else if (value !== undefined) element[name] = value;
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

export const button = (label, onclick, kind = "") =>
  h(`button.${kind}`, { type: "button", onclick }, label);
export const field = (label, control) => h("label.field", h("span", label), control);
export const group = (label, control) => h(".field", h("span", label), control);
export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const note = (text) => h("p.note", text);
export const empty = (text) => h("p.empty", text);

/** Options are [value, label] pairs; a value may be of any type. */
export function select(options, current, change) {
  return h(
    "select",
    { onchange: (event) => change(options[event.target.selectedIndex][0]) },
    options.map(([value, label]) => h("option", { selected: value === current }, label)),
  );
}

export function segments(options, current, change) {
  const holder = h(".segments", { role: "group" });
  const show = (chosen) =>
    [...holder.children].forEach((child, i) => (child.ariaPressed = options[i][0] === chosen));
  fill(
    holder,
    options.map(([value, label]) => button(label, () => (show(value), change(value)))),
  );
  show(current);
  return holder;
}

export function checkbox(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), label);
}

export function slider(label, range, value, change) {
  const shown = h("output", number(value));
  const oninput = ({ target }) => {
    fill(shown, number(target.valueAsNumber));
    change(target.valueAsNumber);
  };
  return field([label, " ", shown], h("input", { type: "range", ...range, value, oninput }));
}

export function searchBox(placeholder, value, change) {
  const oninput = debounced((event) => change(event.target.value));
  return h("input", { type: "search", placeholder, ariaLabel: placeholder, value, oninput });
}

export function debounced(action, milliseconds = 150) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

/** A long list, drawn a page at a time into `holder`. */
export function paged(items, draw, size = 50, holder = h(".list"), wrapper = holder) {
  let shown = 0;
  const more = button("", next, "more");
  function next() {
    holder.append(...items.slice(shown, shown + size).flatMap((item) => draw(item)));
    shown += size;
    more.hidden = shown >= items.length;
    fill(more, t("more", items.length - shown));
  }
  next();
  return h("", wrapper, more);
}

export function table(headings, items, cells, size = 50) {
  const body = h("tbody");
  const whole = h(
    "table",
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", text)),
      ),
    ),
    body,
  );
  const row = (item) =>
    h(
      "tr",
      cells(item).map((cell) => h("td", cell)),
    );
  return paged(items, row, size, body, h(".scroll", whole));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 1);
export const searchable = (text) => text.toLowerCase().replaceAll("ё", "е");

export function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}
