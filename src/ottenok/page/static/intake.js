// Texts in, progress, and files out.

import { corpus, load } from "ottenok/data.js";
import { button, card, fill, group, h, paged } from "ottenok/dom.js";
import { call, downloadButton, fileDrop, slowButton } from "ottenok/server.js";
import { drawMasthead } from "ottenok/shell.js";
import { link } from "ottenok/text.js";
import { t } from "ottenok/words.js";

export const POLL_MS = 500;
const progress = {
  uploads: [],
  failure: null,
  downloads: {},
  loaded: null,
  timer: null,
  show: null,
};

/** Ask how the work goes, and load the documents whenever an upload has come to its end. */
export async function refresh() {
  Object.assign(progress, await call("GET", "status"));
  const finished = progress.uploads.filter(({ done, total }) => done === total || progress.failure);
  const state = finished.map(({ key, done }) => `${key}:${done}`).join();
  if (state !== progress.loaded) {
    load(await call("GET", "contents"));
    progress.loaded = state;
    drawMasthead();
  }
  progress.show?.();
  clearTimeout(progress.timer);
  if (finished.length < progress.uploads.length) progress.timer = setTimeout(refresh, POLL_MS);
}

export function intakeView(main) {
  // Other tabs appear as the results come, and this one must not give way to them.
  history.replaceState(null, "", link("intake"));
  const text = h("textarea", { ariaLabel: t("paste"), lang: "ru" });
  const [list, downloads] = [card(null), card(null)];
  let awaited;

  async function paste() {
    if (!text.value.trim()) return text.focus();
    const opening = text.value.trim().split(/\s+/, 5).join(" ").slice(0, 60);
    const query = new URLSearchParams({ name: `${opening}…` });
    awaited = (await call("POST", `texts?${query}`, text.value)).key;
    text.value = "";
    await refresh();
  }

  async function send(file, query) {
    await call("POST", `uploads?${query}`, file);
    await refresh();
  }

  progress.show = () => {
    const { uploads, failure } = progress;
    list.hidden = downloads.hidden = !uploads.length;
    const problem = failure && h("p.problem", t("stopped", failure));
    fill(list, h("h2", t("uploads")), problem, paged(uploads, uploadRow, 20));
    const ready = uploads.find(({ key, first }) => key === awaited && corpus.byKey.has(first));
    if (ready) location.hash = link("reader", { doc: ready.first });
  };
  progress.show();
  const kinds = Object.entries(progress.downloads).map(([kind, names]) =>
    group(
      t(kind),
      h(
        "p.actions",
        names.map((name) => downloadButton(name, "downloads")),
      ),
    ),
  );
  fill(downloads, h("h2", t("download")), kinds);
  const ways = [
    card(t("paste"), text, h("p.actions", slowButton(t("analyze"), paste, "primary"))),
    card(t("files"), fileDrop(send)),
  ];
  fill(main, h(".page", h(".halves", ways), list, downloads));
  return () => (progress.show = null);
}

function uploadRow({ key, name, done, total, broken, problems, first }) {
  async function remove() {
    if (!confirm(t("confirmRemove", name))) return;
    await call("DELETE", `uploads/${key}`);
    await refresh();
  }
  const complaints = broken ? [t("broken", broken), ...problems] : [];
  const state =
    done < total || !corpus.byKey.has(first)
      ? [h("progress", { value: done, max: total }), h("span.count", t("progress", done, total))]
      : [
          h("span.count", t("nDocuments", total)),
          h("a", { href: link("reader", { doc: first }) }, t("read")),
        ];
  return h(
    ".row",
    h(
      "span",
      name,
      complaints.map((text) => h("p.problem", text)),
    ),
    h("span.actions.count", state, button(t("remove"), remove, "small")),
  );
}
