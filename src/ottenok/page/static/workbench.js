// The workbench: the report's views over the server's workspace, and some of its own.

import "ottenok/workbench/words.js";
import { address } from "ottenok/data/address.js";
import { corpus } from "ottenok/data/corpus.js";
import { offerNewViews, render, start } from "ottenok/shell.js";
import { fill, h } from "ottenok/ui/dom.js";
import { t } from "ottenok/ui/words.js";
import { deskView } from "ottenok/workbench/desk.js";
import { editor, undoButton } from "ottenok/workbench/editor.js";
import { intakeView } from "ottenok/workbench/intake.js";
import { referenceView } from "ottenok/workbench/reference.js";
import { call, tell, toast, withQuery } from "ottenok/workbench/server.js";
import { events, progress, refresh, status } from "ottenok/workbench/sync.js";

// What a text that another window has removed looks like, until the next refresh.
const GONE = { whole: true, sentences: [], attitudes: [], opinions: [] };
const EXCERPTS_AT_ONCE = 500;

corpus.source = {
  async excerpts(keys) {
    const found = {};
    for (let at = 0; at < keys.length; at += EXCERPTS_AT_ONCE) {
      Object.assign(
        found,
        await call("POST", "excerpts", { keys: keys.slice(at, at + EXCERPTS_AT_ONCE) }),
      );
    }
    return keys.map((key) => found[key] ?? GONE);
  },
  lookUp: (words) => call("GET", withQuery("words", { query: words.join(" ") })),
};

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  tell(event.reason.message);
});
// A file dropped beside its place would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}

const views = { intake: intakeView, desk: deskView, api: referenceView };
const state = h("p.state", { role: "status" }, t("working"));

events.addEventListener("status", () => {
  const [done, total] = progress();
  fill(state, status.offline ? t("retrying") : done < total && t("analyzing", done, total));
  offerNewViews();
});
// The figures must not move under the reader's eyes, so they wait for the end of the work.
events.addEventListener("idle", () => address().view in views || render());

start({ views, editor, remarks: undoButton });
document.body.append(state, toast);
await refresh();
await render();
