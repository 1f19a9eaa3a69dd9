// Search: whole words in any form, all of them, and an entity under any of its names.

import { entry, searchable } from "ottenok/data/basics.js";
import { corpus, nodeOf } from "ottenok/data/corpus.js";

const MAX_WORDS = 12;

const wordsOf = (text) => searchable(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Finds any of the forms as a whole word. They hold only letters and digits. */
export function patternOf(forms, flags = "") {
  const choice = forms.join("|").replaceAll("е", "[её]");
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choice})(?![\\p{L}\\p{N}])`, `iu${flags}`);
}

/** {keys of the documents, a `pattern` for the words, `names` of the entities}; null if no query. */
export async function search(query) {
  const words = wordsOf(query).slice(0, MAX_WORDS);
  if (!words.length) return null;
  const terms = (await corpus.source.lookUp(words)).map(({ forms, keys }) => ({
    forms: new Set(forms),
    keys: new Set(keys),
  }));
  const forms = terms.flatMap((term) => [...term.forms]);
  const named = entitiesNamed(terms, patternOf(forms));
  for (const doc of named.size ? corpus.documents.values() : []) {
    for (const [given] of doc.entities) {
      named.get(nodeOf(given).name)?.forEach((term) => term.keys.add(doc.key));
    }
  }
  const keys = [...terms[0].keys].filter((key) => terms.every((term) => term.keys.has(key)));
  return { keys: new Set(keys), pattern: patternOf(forms, "g"), names: new Set(named.keys()) };
}

/** Each entity that a run of the terms names in full → those terms. */
function entitiesNamed(terms, anyForm) {
  const named = new Map();
  function compare(given, spelling) {
    const words = anyForm.test(spelling) ? wordsOf(spelling) : [];
    for (let first = 0; words.length && first + words.length <= terms.length; first++) {
      const run = terms.slice(first, first + words.length);
      if (!run.every((term, index) => term.forms.has(words[index]))) continue;
      for (const term of run) entry(named, nodeOf(given).name, () => new Set()).add(term);
    }
  }
  for (const [given, { name }] of corpus.names) {
    if (name) for (const spelling of new Set([given, name])) compare(given, spelling);
  }
  for (const doc of corpus.documents.values()) {
    for (const [index, spelling] of doc.spellings) compare(doc.entities[index][0], spelling);
  }
  named.delete(null);
  return named;
}
