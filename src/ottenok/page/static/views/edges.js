// Lists of edges, and the evidence of one.

import { link } from "ottenok/data/address.js";
import { commonPhrases } from "ottenok/data/basics.js";
import { h, note } from "ottenok/ui/dom.js";
import { exportButtons } from "ottenok/ui/exports.js";
import { count, edgeParameters, pairLabel, stance, targetLink } from "ottenok/ui/labels.js";
import { paged } from "ottenok/ui/lists.js";
import { ofAttitude, quoteList, quoteRows, rolesLegend } from "ottenok/ui/quotes.js";
import { t } from "ottenok/ui/words.js";

export function edgeList(name, edges, linkTo, { label = pairLabel, size = 30 } = {}) {
  const row = (edge) => h("a.row", { href: linkTo(edge) }, label(edge), count(edge.documents.size));
  return paged(`edges ${name}`, edges, row, { size });
}

const reasonsOf = (selection, edge) =>
  commonPhrases(
    selection
      .attitudesOf(edge)
      .flatMap(({ doc, reasons }) => reasons.map((reason) => [doc, reason])),
  );

export function reasonLinks(selection, edge, most) {
  const anchor = ({ key, words }) =>
    h("a.name", { href: link("sentences", { ...edgeParameters(edge), reason: key }) }, words);
  const links = reasonsOf(selection, edge).slice(0, most).map(anchor);
  return links.length > 0 && h(".tags", links);
}

export const edgeRows = (selection, edges) => [
  ["subject", "object", "sign", "documents", "reasons"].map((key) => t(key)),
  ...edges.map((edge) => [
    ...[edge.subject, edge.object, stance(edge.sign), edge.documents.size],
    reasonsOf(selection, edge)
      .map(({ words }) => words)
      .join("; "),
  ]),
];

/** With a `reason`'s key, only the evidence that gives it. */
export async function evidence(selection, edge, reason) {
  const items = selection
    .attitudesOf(edge)
    .filter((a) => !reason || a.reasons.some(([key]) => key === reason))
    .map(ofAttitude);
  const size = new Set(items.map((item) => item.doc)).size;
  const hasReasons = items.some((item) => item.reasons.length);
  return [
    h(
      "header.heading",
      h(
        "h3",
        pairLabel(edge, (name) => targetLink(name)),
      ),
      exportButtons(t("evidence"), { rows: () => quoteRows(items) }),
    ),
    note(
      [t("nDocuments", size), items[0]?.reasons.find(([key]) => key === reason)?.[1]]
        .filter(Boolean)
        .join(" · "),
    ),
    !reason && reasonLinks(selection, edge, 6),
    rolesLegend(["subject", "expression", "object", ...(hasReasons ? ["reason"] : [])]),
    await quoteList(`evidence ${edge.key}`, items, selection.hits),
  ];
}
