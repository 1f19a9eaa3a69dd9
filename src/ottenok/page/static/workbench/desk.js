// The operator desk: thresholds, the pair list, a pair's titles, synonyms and the corpus.

import { address, changed, go } from "ottenok/data/address.js";
import { CLASSES, SYMBOLS } from "ottenok/data/basics.js";
import { render } from "ottenok/shell.js";
import { checkbox, searchBox, segments, slider } from "ottenok/ui/controls.js";
import { card, h, note } from "ottenok/ui/dom.js";
import { badge, stance } from "ottenok/ui/labels.js";
import { paged, table } from "ottenok/ui/lists.js";
import { scrolling } from "ottenok/ui/places.js";
import { marked, role } from "ottenok/ui/quotes.js";
import { number, t } from "ottenok/ui/words.js";
import { FileDrop } from "ottenok/workbench/dropping.js";
import {
  action,
  call,
  downloadButton,
  isSecondClick,
  withQuery,
} from "ottenok/workbench/server.js";
import { change } from "ottenok/workbench/sync.js";

const POLL_MS = 500;
const KINDS = ["all", "trusted", "untrusted", "decided"];

const drop = new FileDrop("desk/news", render);
// Made once, so that typing goes on while the list is drawn anew.
const finder = searchBox("", address().parameters.find ?? "", (find) =>
  go({ find }, { replace: true }),
);
const group = h("input", { required: true });
let timer;

function lookAgain() {
  clearTimeout(timer);
  timer = setTimeout(() => address().view === "desk" && render().catch(lookAgain), POLL_MS);
}

export async function deskView({ parameters }) {
  const state = await call("GET", "desk");
  if (state.reading) lookAgain();
  if (!state.ready) {
    const body = state.reading
      ? h("p.actions", h("progress"), t("readingNews", state.count))
      : news(state);
    return h(".page", note(t("deskIntro")), card(t("addNews"), body), drop.previews);
  }
  const { subject, object, find = "" } = parameters;
  const shown = KINDS.includes(parameters.shown) ? parameters.shown : "all";
  const { pairs, sizes, corpus } = await call(
    "GET",
    withQuery("desk/pairs", { shown, query: find }),
  );
  const { thresholds } = state;
  const set = (name) => (value) =>
    change("PUT", "desk/thresholds", Object.assign(thresholds, { [name]: value }));
  finder.placeholder = finder.ariaLabel = t("findEntity");
  const controls = h(
    ".toolbar",
    finder,
    slider(
      t("minTitles"),
      { min: 1, max: Math.max(50, thresholds.min_count) },
      thresholds.min_count,
      set("min_count"),
    ),
    slider(
      t("minDifference"),
      { min: 0, max: 1, step: 0.05 },
      thresholds.min_difference,
      set("min_difference"),
    ),
    segments(
      KINDS.map((kind) => [kind, `${t(kind)} ${number(sizes[kind] ?? 0)}`]),
      shown,
      (shown) => go({ shown }),
    ),
    h("b.corpus", t("corpus", corpus, state.articles)),
  );
  const list = h(
    ".pane",
    drop.previews,
    table(
      "pairs",
      [t("pair"), "+", "−", t("verdict"), t("effect")],
      pairs,
      (pair) => cells(pair, parameters),
      pairs.length,
    ),
    pairs.length < sizes[shown] && note(t("commonest", pairs.length, sizes[shown])),
  );
  const panel = h(
    "aside.panel",
    subject ? await titles(subject, object) : tools(state, parameters),
  );
  return [
    controls,
    h(
      ".split.desk",
      scrolling(`desk ${shown} ${find}`, list),
      scrolling(`titles ${[subject, object]}`, panel),
    ),
  ];
}

function cells({ subject, object, positive, negative, sign, decision, majority, effects }, open) {
  const [kept, flipped] =
    majority === "negative" ? ["negative", "positive"] : ["positive", "negative"];
  // With no commoner sign there is nothing to accept or flip.
  const [yes, no] = majority ? ["accept", "flip"] : ["for", "against"];
  const choices = [
    [null, "auto"],
    [kept, yes],
    [flipped, no],
    ["reject", "reject"],
  ].map(([word, label]) => {
    const effect = effects[word ?? "auto"];
    return [
      word,
      [
        t(label),
        effect !== 0 && h("small", ` ${effect > 0 ? "+" : "−"}${number(Math.abs(effect))}`),
      ],
    ];
  });
  const decide = (word, event) =>
    isSecondClick(event) || change("PUT", "desk/decision", { subject, object, decision: word });
  const index = CLASSES.indexOf(sign);
  const ariaCurrent = subject === open.subject && object === open.object;
  return [
    h("a.entity", { href: changed({ subject, object }), ariaCurrent }, `${subject} → ${object}`),
    h("span.figure", number(positive)),
    h("span.figure", number(negative)),
    sign && h(`span.verb.${sign}`, `${SYMBOLS[index]} ${stance(index)}`),
    segments(choices, decision, decide),
  ];
}

async function titles(subject, object) {
  const found = await call("GET", withQuery("desk/titles", { subject, object }));
  const back = h("a.back", { href: changed({ subject: "", object: "" }) }, t("back"));
  return [back, h("h3", `${subject} → ${object}`), found.map(titleQuote)];
}

function titleQuote({ text, sign, copies, subject, object, frames, doubt }) {
  const marks = [
    [...subject, role("subject")],
    [...object, role("object")],
    ...frames.map((span) => [...span, role("expression")]),
  ];
  const facts = [copies > 1 && t("copies", copies), doubt && t("doubtful", doubt)].filter(Boolean);
  return h(
    "blockquote",
    h("p", { lang: "ru" }, badge(CLASSES.indexOf(sign)), " ", marked(text, marks)),
    facts.length > 0 && h("footer", facts.join(" · ")),
  );
}

function tools(state, { neutral }) {
  const download = (name) =>
    downloadButton("desk/downloads", name, () => ({ neutral: Boolean(neutral) }));
  return [
    note(t("pickPair")),
    h("h2", t("download")),
    h("p.actions", state.downloads.map(download)),
    checkbox(t("withNeutral"), Boolean(neutral), (on) => go({ neutral: on ? 1 : "" })),
    synonyms(state.synonyms),
    state.takesNews && [h("h2", t("addNews")), news(state)],
  ];
}

function news({ failure, files }) {
  const row = ({ key, name }) => {
    const remove = () => confirm(t("confirmForget", name)) && change("DELETE", `desk/news/${key}`);
    return h(".row", h("span", name), action(t("remove"), remove, "small"));
  };
  return [
    failure && h("p.problem", t("stopped", failure)),
    h(".list", files.map(row)),
    drop.zone(),
  ];
}

function synonyms(groups) {
  group.placeholder = group.ariaLabel = t("groupHint");
  async function onsubmit(event) {
    event.preventDefault();
    const names = group.value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    await change("POST", "desk/synonyms", { group: names });
    group.value = "";
  }
  const row = ([name, ...others]) =>
    h(
      ".row",
      h("span", name, " ", h("small", others.join(", "))),
      action(t("split"), () => change("DELETE", withQuery("desk/synonyms", { name })), "small"),
    );
  return [
    h("h2", t("synonyms")),
    h("form.actions", { onsubmit }, group, h("button", t("merge"))),
    paged("synonyms", groups, row, { size: 8 }),
  ];
}
