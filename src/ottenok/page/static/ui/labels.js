// How classes, entities, pairs and filters are named on the page.

import { address, link } from "ottenok/data/address.js";
import { CLASSES, POSITIVE, SYMBOLS } from "ottenok/data/basics.js";
import { nodeOf } from "ottenok/data/corpus.js";
import { h } from "ottenok/ui/dom.js";
import { number, showDate, t } from "ottenok/ui/words.js";

export const className = (index) => t(CLASSES[index] ?? "unread");
export const classLabel = (index) => `${SYMBOLS[index]} ${className(index)}`;
export const stance = (sign) => t(sign === POSITIVE ? "for" : "against");
export const count = (value) => h("span.count", number(value));

export const badge = (index) =>
  h(
    `span.badge.${CLASSES[index] ?? "neutral"}`,
    { title: className(index) },
    SYMBOLS[index] ?? "?",
  );

export function targetLink(given, text = nodeOf(given).name) {
  const { name, type } = nodeOf(given);
  if (name === null) return text;
  return h("a.entity", { href: link(type ? "entities" : "topics", { name }) }, text);
}

/** "A → B" with the sign in words too. */
export function pairLabel({ subject, object, sign }, name = (text) => text) {
  const verb = h(`span.verb.${CLASSES[sign]}`, stance(sign), " →");
  return h("span.pair", name(subject), " ", verb, " ", name(object));
}

/** An edge as the address names it. */
export const edgeParameters = ({ subject, object, sign }) => ({ subject, object, label: sign });

export const documentFacts = (doc) =>
  [doc.date && showDate(doc.date), doc.id, doc.sentiment === null && t("unread")]
    .filter(Boolean)
    .join(" · ");

export const periodLabel = ({ since, until }) =>
  [...new Set([since, until])].map((day) => (day ? showDate(day) : "…")).join(" – ");

/** [its name, the change that turns it off] for each filter that is on. */
export function activeFilters() {
  const { filters } = address();
  const { query, since, until, column, value, sign, type, confidence, count, fold } = filters;
  return [
    query && [`«${query}»`, { query: "" }],
    (since || until) && [periodLabel(filters), { since: "", until: "" }],
    filters.class && [`${t("documents")}: ${className(filters.class)}`, { class: "" }],
    column && [`${column}: ${value || t("noValue")}`, { column: "", value: "" }],
    sign && [`${t("sign")}: ${stance(+sign)}`, { sign: "" }],
    type && [`${t("type")}: ${t(type)}`, { type: "" }],
    confidence && [`${t("minConfidence")} ${number(+confidence)}`, { confidence: "" }],
    count && [`${t("minCount")} ${count}`, { count: "" }],
    fold && [t("fold"), { fold: "" }],
  ].filter(Boolean);
}
