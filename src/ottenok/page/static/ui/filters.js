// The bar of filters that stands above every view.

import { FILTERS, changed, go } from "ottenok/data/address.js";
import { NEGATIVE, POSITIVE, SYMBOLS, TYPES, alphabetical } from "ottenok/data/basics.js";
import { corpus, groupingColumns } from "ottenok/data/corpus.js";
import { BAR_ORDER } from "ottenok/ui/charts.js";
import {
  button,
  checkbox,
  debounced,
  field,
  menu,
  searchBox,
  segments,
  slider,
} from "ottenok/ui/controls.js";
import { fill, h } from "ottenok/ui/dom.js";
import { activeFilters, classLabel, stance } from "ottenok/ui/labels.js";
import { t } from "ottenok/ui/words.js";

const MOST_VALUES = 100;

// The boxes that take typing are made once: drawing them anew would drop keys.
let asked = "";
const query = searchBox("", "", (text) => {
  const replace = Boolean(asked && text);
  go({ query: (asked = text.trim()), sentence: "" }, { replace });
});
const days = ["since", "until"].map((end) => {
  const onchange = debounced(({ target }) => go({ [end]: target.value }), 400);
  return { end, label: h("span"), input: h("input", { type: "date", onchange }) };
});
const period = h(
  ".period",
  days.map(({ label, input }) => h("label.check", label, input)),
);
const [toggle, others, summary] = [
  button("", () => open(others.hidden)),
  h(".others"),
  h(".summary"),
];

export const filterBar = h(".filters", h(".first", query, period, toggle), others, summary);

function open(shown) {
  others.hidden = !shown;
  toggle.ariaExpanded = shown;
}
open(false);

export function drawFilters(selection, extras) {
  const { filters } = selection;
  query.placeholder = query.ariaLabel = t("findText");
  if (filters.query !== asked) query.value = asked = filters.query;
  period.hidden = !corpus.has.dates;
  for (const { end, label, input } of days) {
    fill(label, t(end));
    if (input.defaultValue !== filters[end] && input.value !== filters[end])
      input.value = filters[end];
    input.defaultValue = filters[end];
  }
  fill(toggle, t("filters"));
  fill(others, controls(filters));
  drawSummary(selection, extras);
}

function drawSummary(selection, extras) {
  const chips = activeFilters().map(([name, off]) =>
    h("a.chip", { href: changed(off), title: t("turnOff") }, name),
  );
  const allOff = Object.fromEntries(FILTERS.map((name) => [name, ""]));
  const sizes = [
    t("nDocuments", selection.documents.size),
    selection.edges.length > 0 && t("nEdges", selection.edges.length),
  ];
  fill(
    summary,
    h("span.sizes", sizes.filter(Boolean).join(" · ")),
    chips,
    chips.length > 1 && h("a.clear", { href: changed(allOff) }, t("clear")),
    extras,
  );
}

function controls(filters) {
  const set = (name) => (value) => go({ [name]: value });
  const any = ["", t("all")];
  const signs = [POSITIVE, NEGATIVE].map((sign) => [`${sign}`, `${SYMBOLS[sign]} ${stance(sign)}`]);
  const classes = BAR_ORDER.map((index) => [`${index}`, classLabel(index)]);
  return [
    field(t("documents"), menu([any, ...classes], filters.class, set("class"))),
    valueMenu(filters),
    field(t("sign"), segments([any, ...signs], filters.sign, set("sign"))),
    corpus.has.entities > 0 &&
      field(
        t("type"),
        menu([any, ...TYPES.map((type) => [type, t(type)])], filters.type, set("type")),
      ),
    slider(t("minConfidence"), { min: 0, max: 1, step: 0.05 }, +filters.confidence, (value) =>
      go({ confidence: value || "" }),
    ),
    corpus.has.attitudes > 0 &&
      slider(
        t("minCount"),
        { min: 1, max: Math.max(30, +filters.count || 0) },
        +filters.count || 1,
        (value) => go({ count: value > 1 ? value : "" }),
      ),
    corpus.has.entities > 0 &&
      checkbox(t("fold"), Boolean(filters.fold), (on) => go({ fold: on ? 1 : "" })),
  ];
}

function valueMenu({ column, value }) {
  const choices = groupingColumns()
    .filter((name) => corpus.columns.get(name).size <= MOST_VALUES)
    .flatMap((name) =>
      [...corpus.columns.get(name).keys()]
        .sort(alphabetical)
        .map((value) => ({ column: name, value })),
    );
  const current = choices.find((choice) => choice.column === column && choice.value === value);
  const options = choices.map((choice) => [choice, `${choice.column}: ${choice.value}`]);
  return (
    choices.length > 0 &&
    field(t("column"), menu([[{ column: "", value: "" }, t("all")], ...options], current, go))
  );
}
