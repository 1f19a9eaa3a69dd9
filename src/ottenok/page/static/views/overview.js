// The first page: what is blamed and praised, who quarrels and why, and what has changed.

import { link } from "ottenok/data/address.js";
import {
  NEGATIVE,
  POSITIVE,
  alphabetical,
  commonest,
  largest,
  sum,
  tally,
} from "ottenok/data/basics.js";
import { corpus, groupingColumns, valueOf } from "ottenok/data/corpus.js";
import { findShifts } from "ottenok/data/shifts.js";
import { rankingCard, tiles, timeCard } from "ottenok/ui/charts.js";
import { card, empty, h } from "ottenok/ui/dom.js";
import { heading } from "ottenok/ui/exports.js";
import { badge, count, edgeParameters, pairLabel, periodLabel } from "ottenok/ui/labels.js";
import { table } from "ottenok/ui/lists.js";
import { number, t } from "ottenok/ui/words.js";
import { edgeRows, reasonLinks } from "ottenok/views/edges.js";
import { unreadNote } from "ottenok/views/shares.js";
import { expressionsOf } from "ottenok/views/target.js";

const MOST_SHOWN = 8;
// Where fewer documents have an attitude, as in reviews, a lone one is likely a mistake.
const SHARE_WITH_ATTITUDES = 0.25;

export function overviewView({ selection }) {
  const documents = [...selection.documents];
  if (!documents.length) return empty(t("nothing"));
  const classes = documents.map((doc) => [doc, doc.sentiment]);
  const targets = [...selection.targets.values()].filter((target) => sum(target.signs));
  const [entities, topics] = [targets.filter((x) => x.type), targets.filter((x) => !x.type)];
  const ofEntities = [rankings(selection, "entities", entities), quarrels(selection, documents)];
  const ofTopics = rankings(selection, "topics", topics);
  const repeated = (some) => sum(some.map((target) => sum(target.signs) - 1));
  return h(
    ".page",
    tiles(tally(classes.map(([, index]) => index)), "nDocuments", (index) =>
      link("reader", { class: index }),
    ),
    unreadNote(documents),
    repeated(topics) > repeated(entities) ? [ofTopics, ofEntities] : [ofEntities, ofTopics],
    complaintsByColumn(documents),
    shiftsCard(selection),
    timeCard(t("overTime"), selection, classes, ["overview"]),
  );
}

function rankings(selection, view, targets) {
  const scale = largest(targets.flatMap((target) => target.signs));
  const cards = [NEGATIVE, POSITIVE].map((sign) => {
    const ranked = targets
      .filter((target) => target.signs[sign])
      .sort(
        (a, b) =>
          b.signs[sign] - a.signs[sign] ||
          a.signs[1 - sign] - b.signs[1 - sign] ||
          alphabetical(a.name, b.name),
      );
    const show = (target) => ({
      label: target.name,
      value: target.signs[sign],
      href: link("sentences", { name: target.name, label: sign }),
      words: expressionsOf(selection, target, sign)
        .slice(0, 4)
        .map(({ words }) => words)
        .join(" · "),
    });
    const order = sign === POSITIVE ? "praised" : "blamed";
    return rankingCard(t(`${order}_${view}`), sign, ranked, show, {
      scale,
      all: link(view, { order }),
    });
  });
  return cards.some(Boolean) && h(".halves", cards);
}

function quarrels(selection, documents) {
  const common =
    documents.filter((doc) => doc.attitudes.length).length >=
    SHARE_WITH_ATTITUDES * documents.length;
  const cards = [
    [NEGATIVE, "quarrels"],
    [POSITIVE, "support"],
  ].map(([sign, title]) => {
    const edges = selection.heaviestEdges.filter(
      (edge) => edge.sign === sign && (common || edge.documents.size > 1),
    );
    const row = (edge) =>
      h(
        ".quarrel",
        h(
          "a.row",
          { href: link("sentences", edgeParameters(edge)) },
          pairLabel(edge),
          count(edge.documents.size),
        ),
        reasonLinks(selection, edge, 3),
      );
    const top = heading(t(title), { rows: () => edgeRows(selection, edges) }, t("inDocuments"));
    const all = h("a.more", { href: link("graph", { sign }) }, t("inGraph"));
    return edges.length > 0 && card(null, top, edges.slice(0, MOST_SHOWN).map(row), all);
  });
  return cards.some(Boolean) && h(".halves", cards);
}

function complaintsByColumn(documents) {
  const isGrouping = (name) =>
    corpus.columns.get(name).size > 1 && 2 * corpus.columns.get(name).size <= corpus.documents.size;
  const negative = documents.filter((doc) => doc.sentiment === NEGATIVE);
  const cards = groupingColumns()
    .filter(isGrouping)
    .slice(0, 2)
    .map((column) => {
      const totals = new Map(commonest(documents.map((doc) => valueOf(doc, column))));
      const show = ([value, size]) => ({
        label: value,
        value: size,
        words: t("outOf", totals.get(value)),
        href: link("sentences", { class: NEGATIVE, label: NEGATIVE, column, value }),
      });
      const values = commonest(negative.map((doc) => valueOf(doc, column)));
      return (
        values.length > 1 &&
        rankingCard(t("negativeBy", column), NEGATIVE, values, show, {
          most: 6,
          all: link("shares", { by: column }),
        })
      );
    });
  return cards.some(Boolean) && h(".halves", cards);
}

function shiftsCard(selection) {
  const { halves, shifts } = findShifts(selection);
  if (!shifts.length) return null;
  const label = ({ edge, target, sign }) =>
    edge
      ? pairLabel(edge)
      : h("span", badge(sign), " ", t(sign === POSITIVE ? "praiseOf" : "blameOf", target.name));
  const cells = (shift) => {
    const about = shift.edge
      ? edgeParameters(shift.edge)
      : { name: shift.target.name, label: shift.sign };
    const links = halves.map(({ since, until }, half) =>
      h(
        "a.figure",
        { href: link("sentences", { ...about, since, until }) },
        number(shift.counts[half]),
      ),
    );
    return [label(shift), ...links, t(shift.rose ? "rose" : "fell")];
  };
  const headings = [
    "",
    ...halves.map((half) => `${periodLabel(half)} (${t("nDocuments", half.size)})`),
  ];
  const rows = () => [
    headings,
    ...shifts.map((shift) => [label(shift).textContent, ...shift.counts]),
  ];
  return card(
    null,
    heading(t("shifts"), { rows }, t("inDocuments")),
    h(".shifts", table("shifts", [...headings, ""], shifts, cells, 6)),
  );
}
