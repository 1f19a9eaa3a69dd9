// Documents, attitudes and pairs over time.

import { classLegend, columnChart } from "ottenok/charts.js";
import { CLASSES, NEGATIVE, POSITIVE, SIGNS, scope, selection } from "ottenok/data.js";
import { card, checkbox, empty, entry, fill, h, note, searchBox, searchable, sum, table } from "ottenok/dom.js";
import { entityLink, link, showDate } from "ottenok/text.js";
import { t } from "ottenok/words.js";

const MAX_PERIODS = 32;
const MS_PER_DAY = 86_400_000;

// Each unit numbers its periods: `of` gives a date's number, and `start` a number's first day.
const byDays = (days, shift) => ({
  of: (date) => Math.floor((date / MS_PER_DAY + shift) / days),
  start: (index) => new Date((index * days - shift) * MS_PER_DAY),
  parts: { day: "numeric", month: "short" },
});
const byMonths = (months, parts) => ({
  of: (date) => Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months),
  start: (index) => new Date(new Date(0).setUTCFullYear(0, index * months)),
  parts,
});
const UNITS = {
  day: byDays(1, 0),
  week: byDays(7, 3),
  month: byMonths(1, { month: "short", year: "numeric" }),
  quarter: byMonths(3, { month: "short", year: "numeric" }),
  year: byMonths(12, { year: "numeric" }),
};

/** The periods that the documents in scope cover, in the finest unit that fits; null if undated. */
function calendar() {
  const days = [...new Set(selection().documents.map((doc) => doc.date))].filter(Boolean).sort();
  if (!days.length) return null;
  const span = ({ of }) => of(new Date(days.at(-1))) - of(new Date(days[0])) + 1;
  const name = Object.keys(UNITS).find((key) => span(UNITS[key]) <= MAX_PERIODS) ?? "year";
  const unit = UNITS[name];
  const numbers = new Map(days.map((day) => [day, unit.of(new Date(day))]));
  // A stray date centuries away must not flood the chart with empty years.
  const shown =
    span(unit) > MAX_PERIODS
      ? [...new Set(numbers.values())]
      : Array.from({ length: span(unit) }, (_, i) => numbers.get(days[0]) + i);
  const periods = shown.map((index) => {
    const ends = [unit.start(index), new Date(unit.start(index + 1) - MS_PER_DAY)];
    const [since, until] = ends.map((date) => date.toISOString().slice(0, 10));
    const title = [...new Set([since, until])].map((day) => showDate(day)).join(" – ");
    return { since, until, title, label: showDate(since, unit.parts) };
  });
  const places = new Map(days.map((day) => [day, shown.indexOf(numbers.get(day))]));

  /** Items are [document, class]; the result is the four counts of each period. */
  function count(items) {
    const counts = periods.map(() => [0, 0, 0, 0]);
    for (const [doc, index] of items) if (doc.date) counts[places.get(doc.date)][index] += 1;
    return counts;
  }
  return { name, periods, count };
}

function openPeriod({ since, until }, parameters) {
  Object.assign(scope, { since, until });
  location.hash = link("reader", parameters);
}

export function overTime(title, items, parameters, classes) {
  const time = calendar();
  if (!time || !items.some(([doc]) => doc.date)) return null;
  const chart = columnChart(time.periods, time.count(items), (period) =>
    openPeriod(period, parameters),
  );
  return card([title, h("small", t(time.name))], chart, classLegend(classes));
}

const sightingsOf = (edges) =>
  edges.flatMap((edge) => [...edge.sightings.keys()].map((doc) => [doc, edge.sign]));

export function timelineView(main) {
  const { documents, edges } = selection();
  const undated = documents.filter((doc) => !doc.date).length;
  const classes = documents.filter((doc) => !doc.foreign).map((doc) => [doc, doc.sentiment]);
  const cards = calendar() && [
    overTime(t("documents"), classes),
    overTime(t("attitudes"), sightingsOf(edges), {}, [POSITIVE, NEGATIVE]),
    edges.length > 0 && pairsOverTime(edges),
  ];
  fill(main, h(".page", undated > 0 && note(t("undated", undated)), cards ?? empty(t("nothing"))));
}

function pairsOverTime(edges) {
  const time = calendar();
  const pairs = new Map();
  for (const edge of edges)
    entry(pairs, JSON.stringify([edge.subject, edge.object]), () => []).push(edge);
  const total = (both) => sum(both.map((edge) => edge.count));
  const rows = [...pairs.values()].sort((a, b) => total(b) - total(a));
  const cell = (counts) =>
    [POSITIVE, NEGATIVE].map(
      (i) => counts[i] > 0 && h(`span.badge.${CLASSES[i]}`, SIGNS[i], counts[i]),
    );
  const cells = (both) => [
    [entityLink(both[0].subject), " → ", entityLink(both[0].object)],
    ...time.count(sightingsOf(both)).map(cell),
  ];
  const holder = h(".matrix");
  const options = { query: "", changed: false };
  function draw(change) {
    const { query, changed } = Object.assign(options, change);
    const found = rows.filter(
      ([edge, opposite]) =>
        (opposite || !changed) &&
        searchable(`${edge.subject} ${edge.object}`).includes(searchable(query)),
    );
    const headings = ["", ...time.periods.map((period) => period.label)];
    fill(holder, found.length ? table(headings, found, cells, 15) : empty(t("nothing")));
  }
  draw();
  const controls = h(
    "p.actions",
    searchBox(t("findEntity"), "", (query) => draw({ query })),
    checkbox(t("changed"), false, (changed) => draw({ changed })),
  );
  return card(t("pairsOverTime"), controls, holder);
}
