// The documents, one at a time, with their sentences coloured.

import { BAR_ORDER, badge } from "ottenok/charts.js";
import { CLASSES, NEUTRAL, SIGNS, corpus, nodeOf, selection, valueOf } from "ottenok/data.js";
import { card, checkbox, empty, fill, h, note, paged, searchBox, searchable, segments } from "ottenok/dom.js";
import { entityLink, link, marked, pairLabel, showDate } from "ottenok/text.js";
import { t } from "ottenok/words.js";

/** The workbench puts its own here, to fetch whole texts and to correct labels. */
export const reading = { show: (holder, doc, sentence) => showDocument(holder, doc, sentence) };

export function readerView(main, parameters) {
  const [list, pane] = [h("aside.panel"), h(".pane")];
  const remember = () => history.replaceState(null, "", link("reader", parameters));

  function open(doc, sentence) {
    for (const row of list.querySelectorAll(".row")) row.ariaCurrent = row.value === `${doc?.key}`;
    fill(pane, doc ? "" : empty(t("nothing"))).scrollTop = 0;
    if (doc) reading.show(pane.appendChild(h(".document")), doc, sentence);
  }

  function draw(asked) {
    const found = matchingDocuments(parameters);
    const row = (doc) => {
      const onclick = () => {
        parameters.set("doc", doc.key);
        parameters.delete("sentence");
        remember();
        open(doc);
      };
      const label = h(
        "span",
        h("span.clamp", doc.title || t("untitled")),
        h("small", documentFacts(doc)),
      );
      return h("button.row.entry", { value: doc.key, onclick }, badge(doc.sentiment), label);
    };
    fill(list, note(t("nDocuments", found.length)), paged(found, row));
    open(asked ?? found[0], asked && parseInt(parameters.get("sentence")));
  }

  const set = (name) => (value) => {
    for (const old of [name, "doc", "sentence"]) parameters.delete(old);
    if (value !== "") parameters.set(name, value);
    remember();
    draw();
  };
  const classes = BAR_ORDER.map((index) => [`${index}`, `${SIGNS[index]} ${t(CLASSES[index])}`]);
  const tone = parameters.has("tone") ? `: ${t(CLASSES[parameters.get("tone")])}` : "";
  const narrowed = [
    parameters.has("entity") && parameters.get("entity") + tone,
    parameters.has("column") &&
      `${parameters.get("column")}: ${parameters.get("value") || t("noValue")}`,
  ];
  const controls = h(
    ".toolbar",
    searchBox(t("findText"), parameters.get("query") ?? "", set("query")),
    segments([["", t("all")], ...classes], parameters.get("class") ?? "", set("class")),
    checkbox(t("withSentence"), parameters.get("unit") === "sentences", (on) =>
      set("unit")(on ? "sentences" : ""),
    ),
    narrowed.map((text) => text && h("a.chip", { href: link("reader") }, text, " ✕")),
  );
  fill(main, controls, h(".split.reader", list, pane));
  draw(corpus.byKey.get(Number(parameters.get("doc"))));
}

function matchingDocuments(parameters) {
  const {
    query,
    entity,
    tone,
    column,
    value,
    unit,
    class: wanted,
  } = Object.fromEntries(parameters);
  const tones = selection().entities.get(entity)?.tones;
  const needle = searchable(query ?? "");
  const haystack = (doc) =>
    (doc.haystack ??= searchable([doc.id, doc.title, ...doc.sentences.map((s) => s[1])].join(" ")));
  const hasClass = (doc) =>
    unit === "sentences" ? doc.counts[wanted] > 0 : doc.sentiment === +wanted;
  return selection().documents.filter(
    (doc) =>
      (!wanted || (hasClass(doc) && !doc.foreign)) &&
      (!entity || (tones?.has(doc) && (!tone || tones.get(doc) === +tone))) &&
      (!column || valueOf(doc, column) === value) &&
      (!needle || haystack(doc).includes(needle)),
  );
}

function documentFacts(doc) {
  return [doc.date && showDate(doc.date), doc.id, doc.foreign && t("notRussian")]
    .filter(Boolean)
    .join(" · ");
}

/** `editor` may replace the sign of a sentence and the list of attitudes, and add tools. */
export function showDocument(holder, doc, lit, editor = {}) {
  const sentence = ([index, text, sentiment, mentions, opensParagraph]) => {
    const marks = mentions.map(([start, end, entity]) => [
      start,
      end,
      (form) => entityLink(nodeOf(doc.entities[entity][0]).name, form),
    ]);
    const sign = editor.sign?.(index, sentiment) ?? (sentiment !== NEUTRAL && badge(sentiment));
    const kind = `${CLASSES[sentiment]}.${index === lit ? "lit" : ""}`;
    const gap = opensParagraph || (!doc.whole && index) ? h("span.break") : " ";
    return [gap, h(`span.sentence.${kind}`, sign, marked(text, marks))];
  };
  const text = paged(
    doc.sentences,
    sentence,
    Math.max(400, (lit || 0) + 50),
    h(".prose", { lang: "ru" }),
  );
  const attitudes = doc.attitudes.map(([subject, object, sign, confidence]) =>
    h(
      ".row",
      pairLabel({ subject, object, sign }, (name) => entityLink(nodeOf(name).name, name)),
      h("span.count", confidence.toFixed(2)),
    ),
  );
  const tags = doc.entities.map(([name, tone]) =>
    h("span.tag", tone !== NEUTRAL && badge(tone), entityLink(nodeOf(name).name, name)),
  );
  fill(
    holder,
    card(
      null,
      h(
        "p.facts",
        h("b", badge(doc.sentiment), " ", t(CLASSES[doc.sentiment])),
        h("span", documentFacts(doc)),
      ),
      !doc.whole && h("p.notice", t("excerpts")),
      text,
      h(
        "p.facts",
        doc.meta.map(([name, value]) => h("span", `${name}: ${value}`)),
      ),
      editor.tools,
    ),
    editor.attitudes ??
      (attitudes.length > 0 &&
        card(
          t("attitudes"),
          paged(attitudes, (row) => row),
        )),
    tags.length > 0 &&
      card(
        t("entities"),
        paged(tags, (tag) => tag, 100, h(".tags")),
      ),
  );
  holder.querySelector(".lit")?.scrollIntoView({ block: "center" });
}
