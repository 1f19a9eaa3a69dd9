// Texts in, the user's lists, progress, and files out.

import { address, go, link } from "ottenok/data/address.js";
import { corpus } from "ottenok/data/corpus.js";
import { field, menu } from "ottenok/ui/controls.js";
import { card, fill, h, note } from "ottenok/ui/dom.js";
import { paged } from "ottenok/ui/lists.js";
import { language, t } from "ottenok/ui/words.js";
import { FileDrop, complaints } from "ottenok/workbench/dropping.js";
import { action, call, downloadButton } from "ottenok/workbench/server.js";
import { change, events, refresh, status } from "ottenok/workbench/sync.js";

// These are made once, so that what is typed or chosen outlives a visit to another view.
const drop = new FileDrop("uploads", refresh);
const pasted = h("textarea", { lang: "ru" });
const lists = {
  watchlist: h("textarea", { placeholder: "МТС, MTS, Мобильные ТелеСистемы" }),
  synonyms: h("textarea", { placeholder: "Сбербанк, Сбер\nсотрудник, работник" }),
};
const [uploads, downloads, partial] = [card(null), card(null), h("p.notice")];
let shownState;
let awaited;

events.addEventListener("status", () => {
  if (address().view !== "intake") return void (awaited = null);
  drawUploads();
  const ready = status.uploads.find(
    ({ key, first }) => key === awaited && corpus.documents.has(first),
  );
  if (ready) location.assign(`#/reader?doc=${ready.first}`);
});

export async function intakeView() {
  await refresh();
  for (const [name, text] of Object.entries(await call("GET", "lists")))
    lists[name].defaultValue = text;
  pasted.ariaLabel = t("paste");
  shownState = null;
  drawUploads();
  return h(
    ".page",
    h(
      ".halves",
      card(t("paste"), pasted, h("p.actions", action(t("analyze"), paste, "primary"))),
      card(t("files"), drop.zone()),
    ),
    drop.previews,
    uploads,
    downloads,
    h(".halves", Object.keys(lists).map(listCard)),
  );
}

async function paste() {
  if (!pasted.value.trim()) return pasted.focus();
  awaited = (await call("POST", "texts", pasted.value)).key;
  pasted.value = "";
  await refresh();
}

function listCard(name) {
  const outcome = h("small");
  async function save() {
    await call("PUT", `lists/${name}`, { text: lists[name].value });
    fill(outcome, t("saved"));
    await refresh();
  }
  Object.assign(lists[name], { ariaLabel: t(name), oninput: () => fill(outcome) });
  return card(
    t(name),
    lists[name],
    note(t(`${name}Hint`)),
    h("p.actions", action(t("save"), save), outcome),
  );
}

/** Only the progress is touched while nothing else changes, so that no click is lost. */
function drawUploads() {
  const isBusy = ({ done, total }) => done < total;
  const state = JSON.stringify([
    language,
    status.failure,
    status.uploads.map((upload) => [upload.key, isBusy(upload)]),
  ]);
  if (state !== shownState) {
    shownState = state;
    uploads.hidden = downloads.hidden = !status.uploads.length;
    const failure = status.failure && h("p.problem", t("stopped", status.failure));
    fill(
      uploads,
      h("h2", t("uploads")),
      failure,
      paged("uploads", status.uploads, uploadRow, { size: 20 }),
    );
    drawDownloads();
  }
  for (const { key, done, total } of status.uploads.filter(isBusy)) {
    const bar = uploads.querySelector(`#progress-${key}`);
    if (bar) fill(bar, h("progress", { max: total, value: done }), " ", t("progress", done, total));
  }
  partial.hidden = !status.uploads.some(isBusy);
  fill(partial, t("partial"));
}

function uploadRow(upload) {
  const { key, name, done, total, first } = upload;
  const remove = () => confirm(t("confirmRemove", name)) && change("DELETE", `uploads/${key}`);
  const state =
    done < total
      ? h("span.count", { id: `progress-${key}` })
      : [
          h("span.count", t("nDocuments", total)),
          h("a", { href: link("reader", { doc: first, query: "" }) }, t("read")),
        ];
  return h(
    ".row.upload",
    h("span", name, complaints(upload)),
    h("span.actions", state, action(t("remove"), remove, "small")),
  );
}

function drawDownloads() {
  const upload = status.uploads.find(({ key }) => key === +address().parameters.upload)?.key;
  const choices = [
    [undefined, t("everything")],
    ...status.uploads.map(({ key, name }) => [key, name]),
  ];
  const kind = ([title, names]) =>
    h(
      ".field",
      h("span", t(title)),
      h(
        "p.actions",
        names.map((name) => downloadButton("downloads", name, () => ({ upload }))),
      ),
    );
  fill(
    downloads,
    h("h2", t("download")),
    partial,
    status.uploads.length > 1 &&
      h(
        "p.actions",
        field(
          t("downloadOf"),
          menu(choices, upload, (upload) => go({ upload })),
        ),
      ),
    Object.entries(status.downloads).map(kind),
    note(t("reportColumns")),
  );
}
