// The frame around the views: tabs, language, and drawing the page that the address names.

import { address, link } from "ottenok/data/address.js";
import { embedded } from "ottenok/data/basics.js";
import { corpus } from "ottenok/data/corpus.js";
import { select } from "ottenok/data/selection.js";
import { segments } from "ottenok/ui/controls.js";
import { empty, fill, h, stored } from "ottenok/ui/dom.js";
import { drawFilters, filterBar } from "ottenok/ui/filters.js";
import { beginPage, showPage } from "ottenok/ui/places.js";
import { language, setLanguage, t } from "ottenok/ui/words.js";
import { graphView } from "ottenok/views/graph.js";
import { overviewView } from "ottenok/views/overview.js";
import { readerView } from "ottenok/views/reader.js";
import { sentencesView } from "ottenok/views/sentences.js";
import { sharesView } from "ottenok/views/shares.js";
import { entitiesView, topicsView } from "ottenok/views/targets.js";
import { timelineView } from "ottenok/views/timeline.js";

const hasDocuments = () => corpus.documents.size;
// A view takes {parameters, selection, editor}, and returns its elements or a promise of them.
const FILTERED_VIEWS = {
  overview: [overviewView, hasDocuments],
  entities: [entitiesView, () => corpus.has.entities],
  topics: [topicsView, () => corpus.has.topics],
  graph: [graphView, () => corpus.has.attitudes],
  timeline: [timelineView, () => corpus.has.dates],
  shares: [sharesView, hasDocuments],
  sentences: [sentencesView, hasDocuments],
  reader: [readerView, hasDocuments],
};
const [masthead, main] = [h("header.masthead"), h("main")];
let host;
let turns = 0;

/** The report or the workbench gives its own `views`, an `editor`, and `remarks()` for the bar. */
export function start(given) {
  host = { views: {}, ...given };
  setLanguage(stored("language") ?? embedded.lang ?? language);
  filterBar.hidden = true;
  document.body.append(masthead, filterBar, main);
  addEventListener("hashchange", render);
}

function offeredViews() {
  const filtered = Object.entries(FILTERED_VIEWS).filter(([, [, isOffered]]) => isOffered());
  return new Map([
    ...filtered.map(([name, [view]]) => [name, view]),
    ...Object.entries(host.views),
  ]);
}

/** `main` is busy until it shows what the address names. */
export async function render() {
  main.ariaBusy = true;
  const views = offeredViews();
  const [first = "overview"] = views.keys();
  if (!views.has(address().view)) history.replaceState(history.state, "", link(first));
  const [turn, hash] = [++turns, location.hash];
  const { view, parameters, filters } = address();
  beginPage();
  const selection = await select(filters);
  const contents = await views.get(view)?.({ parameters, selection, editor: host.editor });
  if (turn !== turns || hash !== location.hash) return;
  showPage(`${view} ${parameters.name ?? ""}`, () => {
    document.documentElement.lang = language;
    drawMasthead();
    filterBar.hidden = !(views.has(view) && view in FILTERED_VIEWS);
    drawFilters(selection, host.remarks());
    fill(main, contents ?? empty(t("noDocuments")));
  });
  main.ariaBusy = false;
}

/** New results may bring new tabs. If none come, those under the pointer must stay as they are. */
export function offerNewViews() {
  if (masthead.querySelectorAll("nav a").length !== offeredViews().size) drawMasthead();
}

function drawMasthead() {
  const tab = (name) =>
    h("a", { href: link(name), ariaCurrent: name === address().view ? "page" : null }, t(name));
  const switchTo = (chosen) => {
    stored("language", setLanguage(chosen));
    render();
  };
  fill(
    masthead,
    h("span.brand", h("i"), embedded.title || "Ottenok"),
    h("nav", [...offeredViews().keys()].map(tab)),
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
