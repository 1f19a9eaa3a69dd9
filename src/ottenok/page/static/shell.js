// The frame around the views: tabs, language, scope and routing.

import { corpus, scope, selection } from "ottenok/data.js";
import { button, checkbox, debounced, embedded, empty, fill, h, segments } from "ottenok/dom.js";
import { entitiesView } from "ottenok/entities.js";
import { graphView } from "ottenok/graph.js";
import { readerView } from "ottenok/reader.js";
import { sharesView } from "ottenok/shares.js";
import { link } from "ottenok/text.js";
import { timelineView } from "ottenok/timeline.js";
import { language, setLanguage, t } from "ottenok/words.js";

// A view draws itself into `main`, and may return a function that cleans up after it.
const views = {
  graph: { draw: graphView, offered: () => corpus.documents.some((doc) => doc.attitudes.length) },
  shares: { draw: sharesView, offered: () => corpus.documents.length },
  entities: { draw: entitiesView, offered: () => corpus.names.size },
  timeline: { draw: timelineView, offered: () => corpus.first },
  reader: { draw: readerView, offered: () => corpus.documents.length },
};
export const [masthead, scopeBar, main] = [h("header.masthead"), h(".scope"), h("main")];
let leaveView;

export function start(ownViews = {}) {
  const shared = Object.values(views);
  for (const view of shared) view.scoped = true;
  Object.assign(views, ownViews);
  setLanguage(stored("language") ?? embedded.lang ?? language);
  document.body.append(masthead, scopeBar, main);
  addEventListener("hashchange", route);
}

/** Storage is off in some previews and private windows. */
export function stored(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function currentView() {
  const [, asked, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const offered = Object.keys(views).filter(
    (name) => !views[name].offered || views[name].offered(),
  );
  const known = offered.includes(asked);
  return [known ? asked : offered[0], new URLSearchParams(known ? query : ""), offered];
}

export function route() {
  const [name, parameters] = currentView();
  document.documentElement.lang = language;
  drawMasthead();
  fill(scopeBar, views[name]?.scoped && scopeControls());
  drawView(name, parameters);
}

function drawView(name, parameters) {
  leaveView?.();
  leaveView = null;
  fill(main, name ? "" : empty(t("noDocuments"))).scrollTop = 0;
  leaveView = views[name]?.draw(main, parameters);
}

export function drawMasthead() {
  const [current, , offered] = currentView();
  const tab = (name) =>
    h("a", { href: link(name), ariaCurrent: name === current ? "page" : null }, t(name));
  const switchTo = (chosen) => {
    stored("language", setLanguage(chosen));
    route();
  };
  fill(
    masthead,
    h("span.brand", h("i"), embedded.title || "Ottenok"),
    h("nav", offered.map(tab)),
    segments(
      [
        ["ru", "RU"],
        ["en", "EN"],
      ],
      language,
      switchTo,
    ),
  );
}

function scopeControls() {
  const summary = h("span.summary");
  const reset = button(
    t("wholePeriod"),
    () => (Object.assign(scope, { since: "", until: "" }), route()),
    "quiet",
  );
  function summarise() {
    const { documents, entities, edges } = selection();
    const sizes = { nDocuments: documents.length, nEntities: entities.size, nEdges: edges.length };
    const parts = Object.entries(sizes).filter(([key, size]) => size || key === "nDocuments");
    fill(summary, parts.map(([key, size]) => t(key, size)).join(" · "));
    reset.hidden = !(scope.since || scope.until);
  }
  function narrow(change) {
    Object.assign(scope, change);
    summarise();
    drawView(...currentView());
  }
  const day = (end, usual) => {
    const onchange = debounced(({ target }) => narrow({ [end]: target.value }), 250);
    return h(
      "label.check",
      t(end),
      h("input", { type: "date", value: scope[end] || usual, onchange }),
    );
  };
  summarise();
  const { documents, texts, dates, dateProblem } = corpus.omitted;
  const omissions = [
    documents && t("omittedDocuments", documents),
    texts && t("omittedTexts", texts),
    dates && t("omittedDates", dates, dateProblem),
  ].filter(Boolean);
  return [
    summary,
    corpus.folded.size > 0 && checkbox(t("fold"), scope.fold, (fold) => narrow({ fold })),
    corpus.first && [day("since", corpus.first), day("until", corpus.last), reset],
    omissions.map((text) => h("p.notice", t("leftOut"), " ", text)),
  ];
}
