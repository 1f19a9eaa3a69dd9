// Just the sentences that match: of an edge, of an entity or topic, of a class, or of the search.

import { go, link } from "ottenok/data/address.js";
import { MIXED, NEGATIVE, POSITIVE } from "ottenok/data/basics.js";
import { segments } from "ottenok/ui/controls.js";
import { card, empty, h, note } from "ottenok/ui/dom.js";
import { exportButtons } from "ottenok/ui/exports.js";
import { BAR_ORDER } from "ottenok/ui/charts.js";
import { classLabel, targetLink } from "ottenok/ui/labels.js";
import { hitMarks, ofOpinions, quoteList, quoteRows, rolesLegend } from "ottenok/ui/quotes.js";
import { t } from "ottenok/ui/words.js";
import { evidence } from "ottenok/views/edges.js";

export async function sentencesView({ parameters, selection }) {
  const { name, subject, reason, words } = parameters;
  const label = BAR_ORDER.find((index) => `${index}` === parameters.label);
  if (subject) {
    const edge = selection.edge(parameters);
    return edge
      ? h(".page.narrow", card(null, await evidence(selection, edge, reason)))
      : empty(t("nothing"));
  }
  const target = name && selection.target(name);
  if (name && !target) return empty(t("notAmong", name));
  const items = target ? aboutTarget(selection, target, label, words) : ofClass(selection, label);
  const labels = (target ? [POSITIVE, NEGATIVE] : BAR_ORDER).map((index) => [
    index,
    classLabel(index),
  ]);
  const controls = h(
    ".toolbar",
    segments([[undefined, t("all")], ...labels], label, (label) => go({ label, words: "" })),
    target &&
      h(
        "a.chip",
        { href: link("sentences", { label }), title: t("turnOff") },
        target.name,
        words && `: ${items[0]?.expression[1] ?? words}`,
      ),
  );
  const title = target ? target.name : t("sentences");
  const list = card(
    null,
    h(
      "header.heading",
      h("h3", target ? targetLink(title) : title),
      exportButtons(title, { rows: () => quoteRows(items) }),
    ),
    note(t("nDocuments", new Set(items.map((item) => item.doc)).size)),
    items.some((item) => item.expression) && rolesLegend(["subject", "expression", "target"]),
    items.length
      ? await quoteList(`sentences ${[name, label, words]}`, items, selection.hits)
      : empty(t("nothing")),
  );
  return [controls, h(".page.narrow", list)];
}

/** Its opinions; with no sign asked for, also the documents that only mention it. */
function aboutTarget(selection, target, sign, words) {
  const opinions = selection
    .opinionsOf(target, sign)
    .filter(({ expression }) => !words || expression?.[0] === words);
  const judged = new Set(opinions.map(({ doc }) => doc));
  const mentioning = (doc) => ({
    doc,
    confidence: null,
    quotes: () =>
      doc.excerpt.sentences.flatMap(({ index, mentions }) => {
        const own = mentions.filter(
          ([, , entity]) => selection.nameOf(doc.entities[entity][0]) === target.name,
        );
        return own.length
          ? [{ sentence: index, marks: own.map(([start, end]) => [start, end, "target"]) }]
          : [];
      }),
  });
  const others =
    sign === undefined && !words ? [...target.documents].filter((doc) => !judged.has(doc)) : [];
  return [...ofOpinions(opinions), ...others.map(mentioning)];
}

function ofClass({ documents, hits }, wanted) {
  // A review that is negative as a whole may make its complaint in a mixed sentence.
  const classesOf = (doc) => (doc.sentiment === wanted && !doc.counts[wanted] ? MIXED : wanted);
  const item = (doc) => ({
    doc,
    sign: wanted,
    confidence: null,
    quotes: () =>
      doc.excerpt.sentences
        .filter(
          (s) =>
            (wanted === undefined || s.sentiment === classesOf(doc)) &&
            (!hits || hitMarks(doc, s, hits).length),
        )
        .map(({ index }) => ({ sentence: index, marks: expressionMarks(doc, index) })),
  });
  const items = [...documents]
    .filter((doc) => wanted === undefined || doc.counts[classesOf(doc)])
    .map(item);
  return items.filter(({ doc, quotes }) => !(hits && doc.excerpt?.whole) || quotes().length);
}

const expressionMarks = (doc, index) =>
  doc.excerpt.opinions
    .flat()
    .filter(({ sentence }) => sentence === index)
    .flatMap(({ marks }) => marks.filter(([, , kind]) => kind === "expression"));
