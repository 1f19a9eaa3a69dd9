// The documents and their names, as `web/rows.py` and `web/names.py` write them.

import { entry } from "ottenok/data/basics.js";

export const corpus = {
  documents: new Map(),
  /** A name as a document gives it → {name, type, side}. A removed one has a null `name`. */
  names: new Map(),
  /** The report and the workbench each have their own `excerpts(keys)` and `lookUp(words)`. */
  source: null,
  /** What the corpus has at all, which decides the tabs and the filters on offer. */
  has: { dates: 0, attitudes: 0, entities: 0, topics: 0 },
  /** For each column, how many documents have each value. */
  columns: new Map(),
};

export function update({ documents, names, removed = [] }) {
  for (const [given, name, type, side] of names) {
    corpus.names.set(given, { name, type, side });
  }
  for (const key of [...removed, ...documents.map((doc) => doc.key)]) {
    if (corpus.documents.has(key)) survey(corpus.documents.get(key), -1);
  }
  for (const key of removed) corpus.documents.delete(key);
  for (const doc of documents) {
    corpus.documents.set(doc.key, doc);
    survey(doc, 1);
  }
}

function survey(doc, step) {
  const isEntity = (topic) => doc.entities.some(([name]) => name === topic);
  corpus.has.dates += step * Boolean(doc.date);
  corpus.has.attitudes += step * doc.attitudes.length;
  corpus.has.entities += step * doc.entities.length;
  corpus.has.topics += step * doc.opinions.some(([topic]) => topic && !isEntity(topic));
  for (const [column, value] of doc.meta) {
    const values = entry(corpus.columns, column, () => new Map());
    values.set(value, (values.get(value) ?? 0) + step);
    if (!values.get(value)) values.delete(value);
    if (!values.size) corpus.columns.delete(column);
  }
}

/** The entity or topic that a name stands for. A topic has no type. */
export function nodeOf(given, folded = false) {
  const node = corpus.names.get(given) ?? { name: given, type: null };
  if (!(folded && node.side)) return node;
  const { name, type } = nodeOf(node.side);
  return name === null ? node : { name, type: type ?? "GEO" };
}

export const namesOf = (name, folded = false) =>
  [...corpus.names.keys()].filter((given) => nodeOf(given, folded).name === name);

export const valueOf = (doc, column) => doc.meta.find(([name]) => name === column)?.[1] ?? "";

/** The columns that make the best groups come first: few values, but more than one. */
export function groupingColumns() {
  const rank = (name) => (corpus.columns.get(name).size > 1 ? corpus.columns.get(name).size : 1e9);
  return [...corpus.columns.keys()].sort((a, b) => rank(a) - rank(b));
}

/** Give each document its `excerpt`: the sentences and what to mark in them. */
export async function fetchExcerpts(documents) {
  const lacking = [...new Set(documents)].filter((doc) => !doc.excerpt);
  if (!lacking.length) return;
  const excerpts = await corpus.source.excerpts(lacking.map((doc) => doc.key));
  lacking.forEach((doc, index) => (doc.excerpt = excerpts[index]));
}
