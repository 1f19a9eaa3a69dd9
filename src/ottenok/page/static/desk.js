// The operator desk: thresholds, the pair list, a pair's titles, synonyms and the corpus.

import { badge } from "ottenok/charts.js";
import { CLASSES, POSITIVE, SIGNS } from "ottenok/data.js";
import { button, card, checkbox, debounced, empty, fill, h, note, paged, searchBox, segments, slider, table } from "ottenok/dom.js";
import { POLL_MS } from "ottenok/intake.js";
import { call, downloadButton, fileDrop } from "ottenok/server.js";
import { marked, role } from "ottenok/text.js";
import { WORDS, number, t } from "ottenok/words.js";

Object.assign(WORDS, {
  desk: ["Operator desk", "Пульт оператора"],
  addNews: ["Add news with titles", "Добавьте новости с заголовками"],
  deskIntro: [
    "The desk finds who is for or against whom in the titles. Choose the pairs to trust, and it labels a training corpus with them.",
    "Пульт находит в заголовках, кто за и кто против кого. Выберите надёжные пары, и он разметит по ним корпус для обучения.",
  ],
  readingNews: ["Reading the news: {0}", "Читаем новости: {0}"],
  minTitles: ["Titles ≥", "Заголовков ≥"],
  minDifference: ["Difference of shares ≥", "Разность долей ≥"],
  trusted: ["Trusted", "Надёжные"],
  untrusted: ["Others", "Прочие"],
  decided: ["Decided", "С решением"],
  pair: ["Pair", "Пара"],
  verdict: ["Trusted as", "Итог"],
  auto: ["auto", "авто"],
  accept: ["accept", "принять"],
  flip: ["flip", "обратить"],
  reject: ["reject", "отклонить"],
  commonest: [
    "The commonest {0} of {1}; search for the rest.",
    "Самые частые {0} из {1}; остальные найдёт поиск.",
  ],
  pickPair: ["Click a pair to read its titles.", "Нажмите на пару, чтобы прочитать заголовки."],
  copies: ["in {0 article|articles}", "в {0 статье|статьях|статьях}"],
  doubtful: ["not labelled: {0}", "не размечается: {0}"],
  synonyms: ["Synonyms", "Синонимы"],
  mergeHint: ["Main name, other name, …", "Главное имя, другое имя, …"],
  merge: ["Merge", "Объединить"],
  split: ["Split", "Разделить"],
  withNeutral: ["with neutral pairs", "с нейтральными парами"],
  corpus: ["The corpus", "Корпус"],
});

const deskOptions = { shown: "all", query: "", neutral: false };

export function deskView(main) {
  let open = true;
  async function draw() {
    const state = await call("GET", "desk");
    if (!open) return;
    if (state.ready) return workDesk(main, state, draw);
    const body = state.reading
      ? h("p.actions", h("progress"), t("readingNews", state.count))
      : newsDrop(state, draw);
    fill(main, h(".page", note(t("deskIntro")), card(t("addNews"), body)));
    if (state.reading) setTimeout(draw, POLL_MS);
  }
  fill(main); // Or the last view's drop zone would take files until the server answers.
  draw();
  return () => (open = false);
}

function newsDrop({ failure }, redraw) {
  async function send(file, query) {
    const { broken, problems } = await call("POST", `desk/news?${query}`, file);
    await redraw();
    if (broken) throw new Error([t("broken", broken), ...problems].join(". "));
  }
  return [failure && h("p.problem", t("stopped", failure)), fileDrop(send)];
}

function workDesk(main, state, redraw) {
  const [tabs, list, panel] = [h(""), h(".pane"), h("aside.panel")];
  let chosen;
  let last = Promise.resolve();

  /** Changes go one after another, so that the list shown is the one saved. */
  function change(action) {
    const next = last.then(action).finally(drawList);
    last = next.catch(() => {});
    return next.then(() => {});
  }

  async function drawList() {
    const { shown, query } = deskOptions;
    const { pairs, sizes } = await call(
      "GET",
      `desk/pairs?${new URLSearchParams({ shown, query })}`,
    );
    const kinds = ["all", "trusted", "untrusted", "decided"];
    const labels = kinds.map((kind) => [kind, `${t(kind)} ${number(sizes[kind] ?? 0)}`]);
    fill(
      tabs,
      segments(labels, shown, (kind) => change(() => (deskOptions.shown = kind))),
    );
    const rows = table([t("pair"), "+", "−", t("verdict"), ""], pairs, cells, pairs.length);
    const cut = pairs.length < sizes[shown] && note(t("commonest", pairs.length, sizes[shown]));
    const { scrollTop } = list;
    fill(list, pairs.length ? [rows, cut] : empty(t("nothing"))).scrollTop = scrollTop;
  }

  function cells({ subject, object, positive, negative, sign, decision, majority }) {
    const value = JSON.stringify([subject, object]);
    const onclick = () => showTitles(subject, object, value);
    const [kept, flipped] =
      majority === "negative" ? ["negative", "positive"] : ["positive", "negative"];
    // With no commoner sign there is nothing to accept or flip.
    const [yes, no] = majority ? ["accept", "flip"] : ["for", "against"];
    const choices = [
      [null, t("auto")],
      [kept, t(yes)],
      [flipped, t(no)],
      ["reject", t("reject")],
    ];
    const decide = (word) =>
      change(() => call("PUT", "desk/decision", { subject, object, decision: word }));
    const index = CLASSES.indexOf(sign);
    return [
      h("button.row", { value, onclick, ariaCurrent: value === chosen }, `${subject} → ${object}`),
      number(positive),
      number(negative),
      sign &&
        h(`span.verb.${sign}`, `${SIGNS[index]} ${t(index === POSITIVE ? "for" : "against")}`),
      segments(choices, decision, decide),
    ];
  }

  function choose(value) {
    chosen = value;
    for (const row of list.querySelectorAll("button.row")) row.ariaCurrent = row.value === value;
  }

  async function showTitles(subject, object, value) {
    choose(value);
    const titles = await call("GET", `desk/titles?${new URLSearchParams({ subject, object })}`);
    if (chosen !== value) return;
    fill(
      panel,
      button(t("back"), overview, "quiet"),
      h("h3", `${subject} → ${object}`),
      titles.map(titleQuote),
    );
  }

  function overview() {
    choose(null);
    const query = () => `?neutral=${deskOptions.neutral}`;
    fill(
      panel,
      note(`${t("nDocuments", state.articles)}. ${t("pickPair")}`),
      h("h2", t("corpus")),
      h(
        "p.actions",
        state.downloads.map((name) => downloadButton(name, "desk/downloads", query)),
      ),
      checkbox(t("withNeutral"), deskOptions.neutral, (on) => (deskOptions.neutral = on)),
      synonymEditor(state.synonyms, redraw),
      state.takesNews && [h("h2", t("addNews")), h(".actions"), newsDrop(state, redraw)],
    );
  }

  const { thresholds } = state;
  const save = debounced(() => change(() => call("PUT", "desk/thresholds", { ...thresholds })));
  const set = (name) => (value) => ((thresholds[name] = value), save());
  const controls = h(
    ".toolbar",
    searchBox(t("findEntity"), deskOptions.query, (query) =>
      change(() => (deskOptions.query = query)),
    ),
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
    tabs,
  );
  fill(main, controls, h(".split.desk", list, panel));
  overview();
  return drawList();
}

function titleQuote({ text, sign, copies, subject, object, frames, doubt }) {
  const marks = [
    [...subject, role("subject")],
    [...object, role("object")],
  ];
  marks.push(...frames.map((span) => [...span, role("frame")]));
  const facts = [copies > 1 && t("copies", copies), doubt && t("doubtful", doubt)].filter(Boolean);
  return h(
    "blockquote",
    h("p", { lang: "ru" }, badge(CLASSES.indexOf(sign)), " ", marked(text, marks)),
    facts.length > 0 && h("footer", facts.join(" · ")),
  );
}

function synonymEditor(groups, redraw) {
  const input = h("input", {
    placeholder: t("mergeHint"),
    ariaLabel: t("mergeHint"),
    required: true,
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const group = input.value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    await call("POST", "desk/synonyms", { group });
    await redraw();
  };
  const split = (name) =>
    call("DELETE", `desk/synonyms?${new URLSearchParams({ name })}`).then(redraw);
  const row = ([name, ...others]) =>
    h(
      ".row",
      h("span", name, " ", h("small", others.join(", "))),
      button(t("split"), () => split(name), "small"),
    );
  return [
    h("h2", t("synonyms")),
    h("form.actions", { onsubmit }, input, h("button", t("merge"))),
    paged(groups, row, 8),
  ];
}
