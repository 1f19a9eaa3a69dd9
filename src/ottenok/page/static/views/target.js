// The page of one entity or topic.

import { changed, link } from "ottenok/data/address.js";
import { NEGATIVE, POSITIVE, commonPhrases, tally } from "ottenok/data/basics.js";
import { namesOf } from "ottenok/data/corpus.js";
import { sharesCard, timeCard } from "ottenok/ui/charts.js";
import { card, empty, h, note } from "ottenok/ui/dom.js";
import { heading } from "ottenok/ui/exports.js";
import { count, edgeParameters } from "ottenok/ui/labels.js";
import { paged } from "ottenok/ui/lists.js";
import { scrolling } from "ottenok/ui/places.js";
import { t } from "ottenok/ui/words.js";
import { edgeList, edgeRows, evidence } from "ottenok/views/edges.js";

// An entity's four lists of edges: which end it is, and the sign.
const RELATIONS = {
  supporters: ["object", POSITIVE],
  critics: ["object", NEGATIVE],
  supports: ["subject", POSITIVE],
  opposes: ["subject", NEGATIVE],
};

export const targetFacts = ({ type, documents }) =>
  `${t(type ?? "topic")} · ${t("nDocuments", documents.size)}`;

export const expressionsOf = (selection, target, sign) =>
  commonPhrases(
    selection
      .opinionsOf(target, sign)
      .flatMap(({ doc, expression }) => (expression ? [[doc, expression]] : [])),
  );

export async function targetPage({ parameters, selection, editor }) {
  const target = selection.target(parameters.name);
  if (!target) return empty(t("notAmong", parameters.name));
  const { name, type } = target;
  const edges = selection.heaviestEdges.filter(
    (edge) => edge.subject === name || edge.object === name,
  );
  const aliases = namesOf(name, selection.filters.fold).filter((alias) => alias !== name);
  const top = h(
    "header.title",
    h(
      "",
      h("h1", name),
      note(targetFacts(target)),
      aliases.length > 0 && note(t("aliases", aliases.slice(0, 20).join(", "))),
    ),
    h(
      "p.actions",
      edges.length > 0 && h("a.button", { href: link("graph", { entity: name }) }, t("inGraph")),
      h("a.button", { href: link("reader", { name }) }, t("readDocuments")),
      editor?.nameButton(name),
    ),
  );
  const tones = [...target.documents].map((doc) => [doc, selection.tonesIn(doc).get(name) ?? null]);
  const signs = [POSITIVE, NEGATIVE].flatMap((sign) =>
    [...new Set(selection.opinionsOf(target, sign).map(({ doc }) => doc))].map((doc) => [
      doc,
      sign,
    ]),
  );
  const linkTo = (tone) => link("reader", { name, tone });
  const open = selection.edge(parameters);
  return h(
    ".page",
    top,
    h(
      ".halves",
      [NEGATIVE, POSITIVE].map((sign) => opinionsCard(selection, target, sign)),
    ),
    edges.length > 0 && [
      h(
        ".quarters",
        Object.entries(RELATIONS).map((relation) => relationCard(selection, name, edges, relation)),
      ),
      scrolling(
        `evidence ${open?.key}`,
        card(null, open && h("span.lit"), await evidence(selection, open ?? edges[0])),
      ),
    ],
    type &&
      sharesCard(t("tone"), [
        { label: name, counts: tally(tones.map(([, tone]) => tone)), linkTo },
      ]),
    timeCard(
      t("opinionsOverTime"),
      selection,
      signs,
      ["sentences", { name }],
      [POSITIVE, NEGATIVE],
    ),
  );
}

function opinionsCard(selection, target, sign) {
  const title = t(sign === POSITIVE ? "praised" : "blamed");
  const [size, expressions] = [target.signs[sign], expressionsOf(selection, target, sign)];
  const about = { name: target.name, label: sign };
  const row = ({ key, words, size }) =>
    h(
      "a.row",
      { href: link("sentences", { ...about, words: key }) },
      h("span", words),
      count(size),
    );
  const rows =
    expressions.length > 0 &&
    (() => [
      [t("expressions"), t("documents")],
      ...expressions.map(({ words, size }) => [words, size]),
    ]);
  return card(
    null,
    heading(title, { rows }),
    size ? h("a.more", { href: link("sentences", about) }, t("inN", size)) : note(t("nowhere")),
    paged(`expressions ${sign}`, expressions, row, { size: 6 }),
  );
}

function relationCard(selection, name, all, [key, [end, sign]]) {
  const edges = all.filter((edge) => edge[end] === name && edge.sign === sign);
  const label = (edge) => h("span", end === "object" ? edge.subject : edge.object);
  const list = edgeList(key, edges, (edge) => changed(edgeParameters(edge)), { label, size: 6 });
  const rows = edges.length > 0 && (() => edgeRows(selection, edges));
  return card(null, heading(t(key), { rows }), edges.length ? list : note(t("nobody")));
}
