// Shares of the four classes, overall and by a metadata column.

import { BAR_ORDER, badge, classLegend, shareBar } from "ottenok/charts.js";
import { CLASSES, selection, tally, valueOf } from "ottenok/data.js";
import { card, entry, field, fill, group, h, note, segments, select, sum, table } from "ottenok/dom.js";
import { link } from "ottenok/text.js";
import { number, percent, t } from "ottenok/words.js";

const shareOptions = { column: undefined, unit: "documents", order: null };

export function sharesView(main) {
  const documents = selection().documents.filter((doc) => !doc.foreign);
  const foreign = selection().documents.length - documents.length;
  const columns = columnsOf(documents);
  if (!columns.includes(shareOptions.column)) shareOptions.column = columns[0];
  const page = h(".page");

  function draw(change) {
    const { column, unit, order } = Object.assign(shareOptions, change);
    const count = (docs) =>
      unit === "documents"
        ? tally(docs.map((doc) => doc.sentiment))
        : CLASSES.map((_, index) => sum(docs.map((doc) => doc.counts[index])));
    const groups = new Map();
    for (const doc of documents) entry(groups, valueOf(doc, column), () => []).push(doc);
    const rank = ([, counts]) =>
      order === null ? sum(counts) : counts[order] / (sum(counts) || 1);
    const rows = [...groups]
      .map(([value, docs]) => [value, count(docs)])
      .sort((a, b) => rank(b) - rank(a));
    const cells = ([value, counts]) => [
      value || t("noValue"),
      number(sum(counts)),
      shareBar(counts, (index) => link("reader", { class: index, unit, column, value })),
    ];
    const whole = count(documents);
    const readAll = (index) => link("reader", { class: index, unit });
    const tiles = BAR_ORDER.map((index) =>
      h(
        "a.card.tile",
        { href: readAll(index) },
        h("span", badge(index), " ", t(CLASSES[index])),
        h("strong", percent(whole[index] / (sum(whole) || 1))),
        note(t(unit === "documents" ? "nDocuments" : "nSentences", whole[index])),
      ),
    );
    fill(
      page,
      h(".quarters", tiles),
      card(t("all"), shareBar(whole, readAll), classLegend()),
      column !== undefined && card(null, h(".shares", table([column, t(unit), ""], rows, cells))),
      note(t("clickBar")),
      foreign > 0 && note(t("foreign", foreign)),
    );
  }
  draw();
  const units = ["documents", "sentences"].map((key) => [key, t(key)]);
  const orders = [[null, t("documents")], ...BAR_ORDER.map((index) => [index, t(CLASSES[index])])];
  const names = columns.map((name) => [name, name]);
  const controls = h(
    ".toolbar",
    group(
      t("unit"),
      segments(units, shareOptions.unit, (unit) => draw({ unit })),
    ),
    columns.length > 0 && [
      field(
        t("groupBy"),
        select(names, shareOptions.column, (column) => draw({ column })),
      ),
      field(
        t("sortBy"),
        select(orders, shareOptions.order, (order) => draw({ order })),
      ),
    ],
  );
  fill(main, controls, page);
}

/** The columns that make the best groups come first: few values, but more than one. */
function columnsOf(documents) {
  const values = new Map();
  for (const doc of documents) {
    for (const [name, value] of doc.meta) entry(values, name, () => new Set()).add(value);
  }
  const rank = (name) => (values.get(name).size > 1 ? values.get(name).size : 1e9);
  return [...values.keys()].sort((a, b) => rank(a) - rank(b));
}
