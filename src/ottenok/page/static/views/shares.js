// Shares of the four classes, overall and by a column.

import { go, link } from "ottenok/data/address.js";
import { CLASSES, entry, sum, tally } from "ottenok/data/basics.js";
import { groupingColumns, valueOf } from "ottenok/data/corpus.js";
import { BAR_ORDER, sharesCard, tiles } from "ottenok/ui/charts.js";
import { field, menu, segments } from "ottenok/ui/controls.js";
import { h, note } from "ottenok/ui/dom.js";
import { className } from "ottenok/ui/labels.js";
import { t } from "ottenok/ui/words.js";

export function unreadNote(documents) {
  const unread = documents.filter((doc) => doc.sentiment === null).length;
  return unread > 0 && note(t("unreadDocuments", unread));
}

export function sharesView({ parameters, selection }) {
  const [documents, columns] = [[...selection.documents], groupingColumns()];
  const column = columns.includes(parameters.by) ? parameters.by : columns[0];
  const unit = parameters.unit === "sentences" ? "sentences" : "documents";
  const order = parameters.order ?? "";
  const count = (some) =>
    unit === "documents"
      ? tally(some.map((doc) => doc.sentiment))
      : CLASSES.map((_, index) => sum(some.map((doc) => doc.counts[index])));
  const linkTo = (narrowing) => (index) =>
    unit === "documents"
      ? link("reader", { ...narrowing, class: index })
      : link("sentences", { ...narrowing, label: index });

  const byValue = new Map();
  for (const doc of column ? documents : [])
    entry(byValue, valueOf(doc, column), () => []).push(doc);
  const [measure, ranked] = order.split(" ");
  const rank = ({ counts }) =>
    order ? counts[ranked] / (measure === "share" ? sum(counts) : 1) : sum(counts);
  const groups = [...byValue]
    .map(([value, some]) => ({
      label: value || t("noValue"),
      counts: count(some),
      linkTo: linkTo({ column, value }),
    }))
    .filter(({ counts }) => sum(counts))
    .sort((a, b) => rank(b) - rank(a));
  const whole = { label: t("all"), counts: count(documents), linkTo: linkTo({}) };
  const orders = ["number", "share"].flatMap((measure) =>
    BAR_ORDER.map((index) => [`${measure} ${index}`, t(measure, className(index))]),
  );
  const controls = h(
    ".toolbar",
    field(
      t("unit"),
      segments(
        ["documents", "sentences"].map((key) => [key, t(key)]),
        unit,
        (unit) => go({ unit }),
      ),
    ),
    column && [
      field(
        t("groupBy"),
        menu(
          columns.map((name) => [name, name]),
          column,
          (by) => go({ by }),
        ),
      ),
      field(
        t("sortBy"),
        menu([["", t(unit)], ...orders], order, (order) => go({ order })),
      ),
    ],
  );
  const page = h(
    ".page",
    tiles(whole.counts, unit === "documents" ? "nDocuments" : "nSentences", whole.linkTo),
    unreadNote(documents),
    sharesCard(column ? t("sharesBy", column) : t("shares"), [whole, ...groups]),
    note(t("clickBar")),
  );
  return [controls, page];
}
