// Sentences with their marks, and lists of them.

import { link } from "ottenok/data/address.js";
import { CLASSES, entry } from "ottenok/data/basics.js";
import { fetchExcerpts, nodeOf } from "ottenok/data/corpus.js";
import { h, note } from "ottenok/ui/dom.js";
import { badge, className } from "ottenok/ui/labels.js";
import { paged } from "ottenok/ui/lists.js";
import { lengthOf } from "ottenok/ui/places.js";
import { number, showDate, t } from "ottenok/ui/words.js";

const PAGE = 20;
const MOST_PER_ITEM = 5;

/** Marks are [start, end, wrap], and may overlap. Offsets count code points, as Python's do. */
export function marked(text, marks, offset = 0) {
  const letters = [...text];
  const inside = marks
    .map(([start, end, wrap]) => [
      Math.max(0, start - offset),
      Math.min(letters.length, end - offset),
      wrap,
    ])
    .filter(([start, end]) => start < end);
  const cuts = [...new Set([0, letters.length, ...inside.flatMap(([start, end]) => [start, end])])];
  cuts.sort((a, b) => a - b);
  return cuts
    .slice(1)
    .map((end, index) =>
      inside
        .filter((mark) => mark[0] < end && mark[1] >= end)
        .reduce((part, [, , wrap]) => wrap(part), letters.slice(cuts[index], end).join("")),
    );
}

export const role = (kind) => (part) => h(`mark.${kind}`, { title: t(kind) }, part);
const sentenceAt = (doc, index) => doc.excerpt.sentences.find((s) => s.index === index);

/** What the search found in a sentence. */
export function hitMarks(doc, { start, text, mentions }, hits) {
  if (!hits) return [];
  const place = (index) => start + [...text.slice(0, index)].length;
  const words = [...text.matchAll(hits.pattern)].map(({ 0: word, index }) => [
    place(index),
    place(index + word.length),
  ]);
  const names = mentions.filter(
    ([from, to, entity]) =>
      hits.names.has(nodeOf(doc.entities[entity][0]).name) &&
      !words.some(([a, b]) => a < to && b > from),
  );
  return [...words, ...names].map(([from, to]) => [from, to, role("hit")]);
}

/** A quote is {sentence, context: earlier sentences that name a party, marks: [start, end, role]}. */
export function quoteText(doc, { sentence, context = [], marks = [], frame }, hits) {
  const roles = marks.map(([start, end, kind]) => [start, end, role(kind)]);
  const draw = (index) => {
    const found = sentenceAt(doc, index);
    return marked(found.text, [...roles, ...hitMarks(doc, found, hits)], found.start);
  };
  const gap = (index, at) => ((context[at + 1] ?? sentence) > index + 1 ? " […] " : " ");
  return h(
    "p.quote",
    { lang: "ru" },
    context.map((index, at) => h("span.context", draw(index), gap(index, at))),
    draw(sentence),
    frame && [" ", role("expression")(`[${frame}]`)],
  );
}

/** Items of a list of quotes: {doc, sign, confidence, quotes()}, where `quotes` needs the excerpt. */
export const ofAttitude = (a) => ({ ...a, quotes: () => a.doc.excerpt.attitudes[a.index] ?? [] });

/** A document's opinions of one sign are one item, and those of a sentence one quote. */
export function ofOpinions(opinions) {
  const groups = new Map();
  for (const opinion of opinions)
    entry(groups, `${opinion.doc.key} ${opinion.sign}`, () => []).push(opinion);
  return [...groups.values()].map((group) => {
    const [surest] = group.toSorted((a, b) => b.confidence - a.confidence);
    return {
      ...surest,
      quotes: () => joined(group.flatMap(({ doc, index }) => doc.excerpt.opinions[index] ?? [])),
    };
  });
}

function joined(quotes) {
  const bySentence = new Map();
  for (const quote of quotes) entry(bySentence, quote.sentence, () => []).push(quote);
  return [...bySentence].map(([sentence, parts]) => ({
    sentence,
    context: [...new Set(parts.flatMap(({ context = [] }) => context))].sort((a, b) => a - b),
    marks: [
      ...new Map(parts.flatMap(({ marks }) => marks.map((mark) => [`${mark}`, mark]))).values(),
    ],
  }));
}

export async function quoteList(name, items, hits) {
  const lacks = (item) =>
    Boolean(item.doc.excerpt && !item.doc.excerpt.whole && !item.quotes().length);
  const ordered = items.toSorted(
    (a, b) => lacks(a) - lacks(b) || b.confidence - a.confidence || a.doc.key - b.doc.key,
  );
  const prepare = (some) => fetchExcerpts(some.map((item) => item.doc));
  await prepare(ordered.slice(0, lengthOf(name, PAGE)));
  return paged(name, ordered, (item) => quotation(item, hits), { size: PAGE, prepare });
}

export const rolesLegend = (kinds) =>
  h(
    "p.roles",
    kinds.map((kind) => role(kind)(t(kind))),
  );

export async function quoteRows(items) {
  await fetchExcerpts(items.map((item) => item.doc));
  const rows = items.flatMap(({ doc, sign, confidence, quotes }) =>
    quotes().map(({ sentence, context = [] }) => {
      const text = [...context, sentence].map((index) => sentenceAt(doc, index).text).join(" ");
      return [
        text,
        className(sign ?? sentenceAt(doc, sentence).sentiment),
        confidence,
        doc.date,
        doc.id,
        doc.title,
        doc.link,
      ];
    }),
  );
  return [
    ["sentence", "sign", "certainty", "date", "id", "title", "link"].map((key) => t(key)),
    ...rows,
  ];
}

function quotation({ doc, sign, confidence, quotes }, hits) {
  const all = quotes();
  const shown = all.slice(0, MOST_PER_ITEM);
  const href = link("reader", { doc: doc.key, sentence: all[0]?.sentence });
  const facts = [
    doc.date && showDate(doc.date),
    confidence && t("confidence", number(+confidence.toFixed(2))),
  ];
  return h(
    `blockquote.${CLASSES[sign] ?? ""}`,
    all.length ? shown.map((quote) => quoteText(doc, quote, hits)) : note(t("noExcerpt")),
    all.length > shown.length && note(t("andMore", all.length - shown.length)),
    h(
      "footer",
      sign !== undefined && badge(sign),
      h("a", { href }, doc.title || doc.id || t("untitled")),
      h("span", facts.filter(Boolean).join(" · ")),
    ),
  );
}
