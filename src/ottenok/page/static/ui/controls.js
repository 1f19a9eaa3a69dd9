// Controls. Options are [value, label] pairs, and a value may be of any type.

import { fill, h } from "ottenok/ui/dom.js";
import { number } from "ottenok/ui/words.js";

export const button = (label, onclick, kind = "") =>
  h(`button.${kind}`, { type: "button", onclick }, label);

export function field(label, control) {
  control.ariaLabel = label;
  return h(control.role === "group" ? ".field" : "label.field", h("span", label), control);
}

export function menu(options, current, change = () => {}) {
  return h(
    "select",
    { onchange: (event) => change(options[event.target.selectedIndex][0]) },
    options.map(([value, label]) => h("option", { value, selected: value === current }, label)),
  );
}

/** It shows `current` until the page is drawn anew, so a change that failed never looks made. */
export function segments(options, current, change) {
  const choice = ([value, label]) =>
    Object.assign(
      button(label, (event) => value === current || change(value, event)),
      {
        ariaPressed: value === current,
      },
    );
  return h(".segments", { role: "group" }, options.map(choice));
}

export function checkbox(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), label);
}

export function slider(label, range, value, change) {
  const shown = h("output", number(value));
  const oninput = ({ target }) => fill(shown, number(target.valueAsNumber));
  const onchange = ({ target }) => change(target.valueAsNumber);
  const input = h("input", { type: "range", ariaLabel: label, ...range, value, oninput, onchange });
  return h("label.field", h("span", label, " ", shown), input);
}

export function searchBox(placeholder, value, change) {
  const oninput = debounced((event) => change(event.target.value));
  return h("input", { type: "search", placeholder, ariaLabel: placeholder, value, oninput });
}

export function debounced(action, milliseconds = 200) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
