// Documents, attitudes and pairs over time.

import { amend, go, link } from "ottenok/data/address.js";
import {
  CLASSES,
  NEGATIVE,
  POSITIVE,
  SYMBOLS,
  entry,
  searchable,
  sum,
} from "ottenok/data/basics.js";
import { calendar } from "ottenok/data/calendar.js";
import { timeCard } from "ottenok/ui/charts.js";
import { checkbox, searchBox } from "ottenok/ui/controls.js";
import { card, empty, fill, h, note } from "ottenok/ui/dom.js";
import { heading } from "ottenok/ui/exports.js";
import { edgeParameters, stance, targetLink } from "ottenok/ui/labels.js";
import { table } from "ottenok/ui/lists.js";
import { t } from "ottenok/ui/words.js";

const sightingsOf = (edges) =>
  edges.flatMap((edge) => [...edge.documents].map((doc) => [doc, edge.sign]));

export function timelineView({ parameters, selection }) {
  const [documents, edges] = [[...selection.documents], selection.heaviestEdges];
  const time = calendar(documents);
  if (!time) return empty(t("nothing"));
  const undated = documents.filter((doc) => !doc.date).length;
  return h(
    ".page",
    undated > 0 && note(t("undated", undated)),
    time.periods.length < 2 && note(t("onePeriod", time.periods[0].title)),
    timeCard(
      t("documents"),
      selection,
      documents.map((doc) => [doc, doc.sentiment]),
      ["reader"],
    ),
    timeCard(t("attitudes"), selection, sightingsOf(edges), ["graph"], [POSITIVE, NEGATIVE]),
    edges.length > 0 && pairsOverTime(edges, time, parameters),
  );
}

function pairsOverTime(edges, { periods, count }, parameters) {
  const byPair = new Map();
  for (const edge of edges) entry(byPair, `${edge.subject}\0${edge.object}`, () => []).push(edge);
  const total = (both) => sum(both.map((edge) => edge.documents.size));
  const pairs = [...byPair.values()]
    .filter((both) => both[1] || !parameters.both)
    .sort((a, b) => total(b) - total(a));
  const cells = (both) => [
    [targetLink(both[0].subject), " → ", targetLink(both[0].object)],
    ...count(sightingsOf(both)).map((counts, at) =>
      [POSITIVE, NEGATIVE].map((sign) => {
        const { since, until } = periods[at];
        const href =
          counts[sign] &&
          link("sentences", { ...edgeParameters({ ...both[0], sign }), since, until });
        return href && h(`a.badge.${CLASSES[sign]}`, { href }, `${SYMBOLS[sign]}${counts[sign]}`);
      }),
    ),
  ];
  const holder = h(".matrix");
  let found;
  function draw(typed) {
    found = pairs.filter(([edge]) =>
      searchable(`${edge.subject} ${edge.object}`).includes(searchable(typed)),
    );
    fill(holder, table("pairs", ["", ...periods.map((period) => period.label)], found, cells, 15));
  }
  draw(parameters.find ?? "");
  const rows = () => [
    [t("subject"), t("object"), t("sign"), ...periods.map((period) => period.since)],
    ...found
      .flat()
      .map((edge) => [
        edge.subject,
        edge.object,
        stance(edge.sign),
        ...count(sightingsOf([edge])).map(sum),
      ]),
  ];
  const controls = h(
    "p.actions",
    searchBox(t("findName"), parameters.find ?? "", (find) => (amend({ find }), draw(find))),
    checkbox(t("bothSigns"), Boolean(parameters.both), (on) => go({ both: on ? 1 : "" })),
  );
  return card(null, heading(t("pairsOverTime"), { rows }), controls, holder);
}
