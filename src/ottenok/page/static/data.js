// The documents (as `rows.py` writes them), and what the views count from them.

import { entry } from "ottenok/dom.js";

export const CLASSES = ["positive", "negative", "neutral", "mixed"];
export const [POSITIVE, NEGATIVE, NEUTRAL, MIXED] = CLASSES.keys();
export const SIGNS = ["+", "−", "•", "±"];

/** What every view is narrowed to. */
export const scope = { since: "", until: "", fold: false };
export let corpus;
let selections;

export function load({ documents, names, folded, camps, omitted }) {
  const index = (rows) => new Map(rows.map(([given, name, type]) => [given, { name, type }]));
  const dates = documents
    .map((doc) => doc.date)
    .filter(Boolean)
    .sort();
  corpus = {
    documents,
    camps,
    omitted,
    byKey: new Map(documents.map((doc) => [doc.key, doc])),
    names: index(names),
    folded: index(folded),
    first: dates[0],
    last: dates.at(-1),
  };
  selections = new Map();
}

/** Put a newer row in place of a document's. */
export function update(row) {
  selections = new Map();
  return Object.assign(corpus.byKey.get(row.key) ?? {}, row);
}

export function nodeOf(name) {
  return (scope.fold && corpus.folded.get(name)) || corpus.names.get(name) || { name, type: "ORG" };
}

/** The documents in scope, with their entities, edges and camps. */
export function selection() {
  const key = JSON.stringify(scope);
  if (!selections.has(key)) {
    const { since, until } = scope;
    const documents = corpus.documents.filter(
      ({ date }) => !(since || until) || (date && date >= since && date <= (until || date)),
    );
    const camps = corpus.camps[scope.fold ? "folded" : "plain"];
    const campOf = new Map(camps.flatMap((names, index) => names.map((name) => [name, index + 1])));
    const entities = entitiesOf(documents, campOf);
    selections = new Map([[key, { documents, camps, entities, edges: edgesOf(documents) }]]);
  }
  return selections.get(key);
}

function entitiesOf(documents, campOf) {
  const entities = new Map();
  const find = (given) => {
    const { name, type } = nodeOf(given);
    return entry(entities, name, () => ({
      name,
      type,
      camp: campOf.get(name) ?? 0,
      aliases: new Set(),
      tones: new Map(),
    }));
  };
  for (const doc of documents) {
    for (const [given, tone] of doc.entities) {
      const entity = find(given);
      if (given !== entity.name) entity.aliases.add(given);
      entity.tones.set(doc, joinTones(entity.tones.get(doc) ?? NEUTRAL, tone));
    }
    for (const [subject, object] of doc.attitudes) [subject, object].forEach(find);
  }
  return entities;
}

const joinTones = (a, b) => (a === NEUTRAL || a === b ? b : b === NEUTRAL ? a : MIXED);

/** Heaviest first. As in the Python graph, an edge counts each document once. */
export function edgesOf(documents, minConfidence = 0) {
  const edges = new Map();
  for (const doc of documents) {
    for (const attitude of doc.attitudes) {
      const [from, to, sign, confidence] = attitude;
      const [subject, object] = [nodeOf(from).name, nodeOf(to).name];
      if (subject === object || confidence < minConfidence) continue;
      const make = () => ({ subject, object, sign, sightings: new Map() });
      const { sightings } = entry(edges, JSON.stringify([subject, object, sign]), make);
      entry(sightings, doc, () => []).push(attitude);
    }
  }
  for (const edge of edges.values()) {
    edge.count = edge.sightings.size;
    edge.weight = edge.sign === POSITIVE ? edge.count : -edge.count;
  }
  return [...edges.values()].sort((a, b) => b.count - a.count);
}

export function tally(classes) {
  const counts = [0, 0, 0, 0];
  for (const index of classes) counts[index] += 1;
  return counts;
}

export const valueOf = (doc, column) => doc.meta.find(([name]) => name === column)?.[1] ?? "";
