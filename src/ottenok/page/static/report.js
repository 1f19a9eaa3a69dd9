// The report: the views over the data that is in the page.

import { embedded, entry } from "ottenok/data/basics.js";
import { corpus, update } from "ottenok/data/corpus.js";
import { patternOf } from "ottenok/data/search.js";
import { render, start } from "ottenok/shell.js";
import { h } from "ottenok/ui/dom.js";
import { t } from "ottenok/ui/words.js";

const endingsByStem = new Map();

/** The page lists the stems of its texts' words, with the endings that each takes. */
function formsOf(word) {
  for (const [endings, stems] of endingsByStem.size ? [] : embedded.paradigms) {
    for (const stem of stems.split(" ")) entry(endingsByStem, stem, () => []).push(endings);
  }
  const forms = new Set([word]);
  for (let length = 0; length <= word.length; length++) {
    const [stem, ending] = [word.slice(0, length), word.slice(length)];
    for (const endings of endingsByStem.get(stem) ?? []) {
      if (endings.includes(ending)) endings.forEach((other) => forms.add(stem + other));
    }
  }
  return [...forms];
}

function lookUp(word) {
  const forms = formsOf(word);
  const pattern = patternOf(forms);
  const has = ({ id, title, excerpt }) =>
    pattern.test(`${id} ${title}`) || excerpt.sentences.some(({ text }) => pattern.test(text));
  return { forms, keys: embedded.documents.filter(has).map((doc) => doc.key) };
}

function omissions() {
  const { documents, texts, dates } = embedded.omitted;
  return [
    documents && t("omittedDocuments", documents),
    texts && t("omittedTexts", texts),
    dates && t("omittedDates", dates),
  ].map((text) => text && h("p.notice", t("leftOut"), " ", text));
}

corpus.source = { lookUp: (words) => words.map(lookUp) };
update(embedded);
start({ remarks: omissions });
await render();
