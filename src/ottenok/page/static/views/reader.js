// The documents, one at a time, with their sentences coloured and their opinions marked.

import { changed, link } from "ottenok/data/address.js";
import { CLASSES, NEUTRAL } from "ottenok/data/basics.js";
import { corpus, fetchExcerpts, nodeOf } from "ottenok/data/corpus.js";
import { card, empty, h, note } from "ottenok/ui/dom.js";
import { exportButtons } from "ottenok/ui/exports.js";
import {
  badge,
  className,
  documentFacts,
  edgeParameters,
  pairLabel,
  targetLink,
} from "ottenok/ui/labels.js";
import { paged } from "ottenok/ui/lists.js";
import { scrolling } from "ottenok/ui/places.js";
import { hitMarks, marked } from "ottenok/ui/quotes.js";
import { number, t } from "ottenok/ui/words.js";

const SENTENCES_AT_ONCE = 400;

export async function readerView({ parameters, selection, editor }) {
  const { name, tone, sentence } = parameters;
  const target = name && selection.target(name);
  const hasTone = (doc) => !tone || selection.tonesIn(doc).get(target.name) === +tone;
  const found = [...(name ? (target?.documents ?? []) : selection.documents)]
    .filter(hasTone)
    .sort((a, b) => a.key - b.key);
  const asked = corpus.documents.get(+parameters.doc);
  // A correction may take the open text out of the filters; a new search should leave it.
  const doc = asked && (!selection.hits || selection.hits.keys.has(asked.key)) ? asked : found[0];
  if (doc) await fetchExcerpts([doc]);

  const entry = (other) =>
    h(
      "a.row.entry",
      { href: changed({ doc: other.key, sentence: "" }), ariaCurrent: other === doc },
      badge(other.sentiment),
      h("span", h("span.clamp", other.title || t("untitled")), h("small", documentFacts(other))),
    );
  const rows = () => [
    [...["id", "date", "title", "class", "link"].map((key) => t(key)), ...corpus.columns.keys()],
    ...found.map(({ id, date, title, sentiment, link, meta }) => [
      ...[id, date, title, className(sentiment), link],
      ...[...corpus.columns.keys()].map((column) => new Map(meta).get(column)),
    ]),
  ];
  const list = h(
    "aside.panel",
    h(
      "header.heading",
      note(t("nDocuments", found.length)),
      exportButtons(t("documents"), { rows }),
    ),
    name &&
      h(
        "a.chip",
        { href: link("reader"), title: t("turnOff") },
        name,
        tone && `: ${className(tone)}`,
      ),
    paged("documents", found, entry),
  );
  const pane = h(
    ".pane",
    doc ? documentCards(doc, selection, parseInt(sentence), editor) : empty(t("nothing")),
  );
  const filters = JSON.stringify([selection.filters, name, tone]);
  return h(
    ".split.reader",
    scrolling(`documents ${filters}`, list),
    scrolling(`text ${[doc?.key, sentence, selection.filters.query]}`, pane),
  );
}

function documentCards(doc, selection, lit, editor) {
  const text = card(
    null,
    h(
      "p.facts",
      h("b", badge(doc.sentiment), " ", className(doc.sentiment)),
      h("span", documentFacts(doc)),
      doc.link && h("a", { href: doc.link, target: "_blank", rel: "noreferrer" }, t("original")),
    ),
    !doc.excerpt.whole && h("p.notice", t("excerpts")),
    prose(doc, selection, lit, editor),
    h(
      "p.facts",
      doc.meta.map(([name, value]) => h("span", `${name}: ${value}`)),
    ),
    editor?.tools(doc),
  );
  return h(".document", text, editor ? editor.cards(doc) : findings(doc, selection));
}

function prose(doc, selection, lit, editor) {
  const opinions = doc.opinions.flatMap(([topic, sign, confidence, expression], index) => {
    if (!expression || !selection.passes(sign, confidence)) return [];
    const title = [className(sign), topic && nodeOf(topic).name].filter(Boolean).join(": ");
    const looks = { expression: `u.opinion.${CLASSES[sign]}`, target: "span.judged" };
    return doc.excerpt.opinions[index].flatMap(({ marks }) =>
      marks
        .filter(([, , kind]) => kind in looks)
        .map(([start, end, kind]) => [start, end, (part) => h(looks[kind], { title }, part)]),
    );
  });
  const draw = (sentence) => {
    const { index, start, text, sentiment, mentions, opens } = sentence;
    const names = mentions.map(([from, to, entity]) => [
      from,
      to,
      (part) => targetLink(doc.entities[entity][0], part),
    ]);
    const marks = [...hitMarks(doc, sentence, selection.hits), ...opinions, ...names];
    const sign =
      sentiment !== null && editor
        ? editor.sentenceMenu(doc, sentence)
        : sentiment !== NEUTRAL && badge(sentiment);
    const gap = opens || (!doc.excerpt.whole && index) ? h("span.break") : " ";
    return [
      gap,
      h(
        `span.sentence.${CLASSES[sentiment] ?? "unread"}.${index === lit ? "lit" : ""}`,
        sign,
        marked(text, marks, start),
      ),
    ];
  };
  const { sentences } = doc.excerpt;
  const sought = sentences.findIndex(
    (s) => s.index === lit || (isNaN(lit) && hitMarks(doc, s, selection.hits).length),
  );
  const size = Math.max(SENTENCES_AT_ONCE, sought + 50);
  return paged(`text ${doc.key}`, sentences, draw, { size, holder: h(".prose", { lang: "ru" }) });
}

function findings(doc, selection) {
  const confidence = (value) => h("span.count", number(+value.toFixed(2)));
  const attitude = (a) =>
    h(
      "a.row",
      { href: link("sentences", edgeParameters(a)) },
      h("span", pairLabel(a), " ", h("small", a.reasons.map(([, words]) => words).join("; "))),
      confidence(a.confidence),
    );
  const opinion = (o) =>
    h(
      ".row",
      h("span", badge(o.sign), " ", targetLink(o.name), ": ", o.expression[1]),
      confidence(o.confidence),
    );
  const tag = ([name, tone]) => h("span.tag", tone !== NEUTRAL && badge(tone), targetLink(name));
  const section = (title, items, draw, holder) =>
    items.length > 0 &&
    card(t(title), paged(`${title} ${doc.key}`, items, draw, { size: 100, holder }));
  return [
    section("attitudes", selection.attitudesIn(doc), attitude),
    section(
      "opinions",
      selection.opinionsIn(doc).filter((o) => o.expression),
      opinion,
    ),
    section("entities", [...selection.tonesIn(doc)], tag, h(".tags")),
  ];
}
