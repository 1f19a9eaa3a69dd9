// Sentences with their marks, and the evidence of an edge.

import { CLASSES, POSITIVE } from "ottenok/data.js";
import { button, h, note, paged } from "ottenok/dom.js";
import { language, number, t } from "ottenok/words.js";

/** Marks are [start, end, wrap]. Offsets count code points, as Python's do. */
export function marked(text, marks) {
  const letters = [...text];
  const parts = [];
  let done = 0;
  for (const [start, end, wrap] of marks.sort((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(letters.slice(done, start).join(""), wrap(letters.slice(start, end).join("")));
    done = end;
  }
  return [...parts, letters.slice(done).join("")];
}

export const link = (view, parameters = {}) => `#/${view}?${new URLSearchParams(parameters)}`;
export const entityLink = (name, text = name) => h("a.entity", { href: link("entities", { name }) }, text);
export const role = (kind) => (text) => h(`mark.${kind}`, { title: t(kind) }, text);

export function showDate(day, parts = { day: "numeric", month: "short", year: "numeric" }) {
  const text = new Date(day).toLocaleDateString(language === "ru" ? "ru" : "en-GB", {
    ...parts,
    timeZone: "UTC",
  });
  return text.replace(/\sг\.$/, "");
}

/** "A → B" with the sign in words too. */
export function pairLabel({ subject, object, sign }, name = (text) => text) {
  const verb = h(`span.verb.${CLASSES[sign]}`, t(sign === POSITIVE ? "for" : "against"), " →");
  return h("span.pair", name(subject), " ", verb, " ", name(object));
}

export function edgeButton(edge, onclick, label = pairLabel(edge)) {
  return button([label, h("span.count", number(edge.count))], onclick, "row");
}

export function evidenceList(edge) {
  const sightings = [...edge.sightings].flatMap(([doc, attitudes]) =>
    attitudes.map((a) => [doc, a]),
  );
  const quoted = ([, attitude]) => attitude[4].length > 0;
  sightings.sort((a, b) => quoted(b) - quoted(a) || b[1][3] - a[1][3]);
  return [
    h(
      "p.roles",
      ["subject", "frame", "object"].map((kind) => role(kind)(t(kind))),
    ),
    paged(sightings, ([doc, attitude]) => quotation(doc, attitude), 20),
  ];
}

function quotation(doc, [subject, object, , confidence, evidence]) {
  const quotes = evidence.slice(0, 5).map(([index, frame, span]) => {
    const [, text, , mentions] = doc.sentences.find(([at]) => at === index);
    const marks = mentions.flatMap(([start, end, entity]) => {
      const [name] = doc.entities[entity];
      const kind = name === subject ? "subject" : name === object && "object";
      return kind ? [[start, end, role(kind)]] : [];
    });
    if (span) marks.push([...span, role("frame")]);
    return h(
      "p",
      { lang: "ru" },
      marked(text, marks),
      frame && !span && [" ", role("frame")(`[${frame}]`)],
    );
  });
  const href = link("reader", { doc: doc.key, sentence: evidence[0]?.[0] ?? "" });
  const facts = [doc.date && showDate(doc.date), t("confidence", confidence.toFixed(2))];
  return h(
    "blockquote",
    quotes.length ? quotes : note(t("noExcerpt")),
    evidence.length > quotes.length && note(t("andMore", evidence.length - quotes.length)),
    h(
      "footer",
      h("a", { href }, doc.title || doc.id),
      h("span", facts.filter(Boolean).join(" · ")),
    ),
  );
}
