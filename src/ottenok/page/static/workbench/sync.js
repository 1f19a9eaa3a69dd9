// Keeping the page in step with the workspace. Only what has changed comes over.

import { sum } from "ottenok/data/basics.js";
import { corpus } from "ottenok/data/corpus.js";
import { applyChanges } from "ottenok/data/selection.js";
import { render } from "ottenok/shell.js";
import { t } from "ottenok/ui/words.js";
import { call, tell, withQuery } from "ottenok/workbench/server.js";

const RETRY_MS = 1000;

/** What the server last said; `events` gets a "status" for each answer. */
export const status = { uploads: [], failure: null, downloads: {}, lastStep: null, offline: false };
export const events = new EventTarget();
export const progress = () =>
  ["done", "total"].map((part) => sum(status.uploads.map((upload) => upload[part])));
const isBusy = () => !status.failure && status.uploads.some(({ done, total }) => done < total);

let position = "";
let following = false;

/** With `wait`, the server holds its answer until there is news. */
export async function refresh(wait = false) {
  const since = position;
  const {
    documents,
    names,
    removed,
    anew,
    position: reached,
    ...rest
  } = await call("GET", withQuery("changes", { since, wait }));
  // Another request has brought the page further meanwhile, and this answer may be the older.
  if (since !== position) return refresh();
  if (reached !== position) {
    applyChanges({ documents, names, removed: anew ? [...corpus.documents.keys()] : removed });
  }
  position = reached;
  Object.assign(status, rest, { offline: false });
  events.dispatchEvent(new Event("status"));
  if (isBusy()) follow();
}

/** Ask until the work is done, through any number of failures. */
async function follow() {
  if (following) return;
  following = true;
  while (isBusy() || status.offline) {
    await refresh(true).catch(() => {
      status.offline = true;
      events.dispatchEvent(new Event("status"));
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    });
  }
  following = false;
  events.dispatchEvent(new Event("idle"));
}

let changes = Promise.resolve();

/** One after another. The page is then drawn from what the server has, saved or not. */
export async function change(method, path, body) {
  async function send() {
    const failure = await call(method, path, body).then(
      () => null,
      (error) => error,
    );
    tell("");
    await refresh().catch(() => ((status.offline = true), void follow()));
    await render().catch((error) => tell(error.message));
    if (failure) throw new Error(t("notSaved", failure.message));
  }
  const sent = changes.then(send);
  changes = sent.catch(() => {});
  await sent;
}
