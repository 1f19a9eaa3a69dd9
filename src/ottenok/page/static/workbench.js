// The workbench: the report's views over the server's workspace, and some of its own.

import { showEditable } from "ottenok/corrections.js";
import { deskView } from "ottenok/desk.js";
import { empty } from "ottenok/dom.js";
import { intakeView, refresh } from "ottenok/intake.js";
import { reading } from "ottenok/reader.js";
import { referenceView } from "ottenok/reference.js";
import { tell, toast } from "ottenok/server.js";
import { main, route, start } from "ottenok/shell.js";
import { t } from "ottenok/words.js";

addEventListener("unhandledrejection", ({ reason }) => tell(reason.message));
// A file dropped beside its place would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}

reading.show = showEditable;
start({ intake: { draw: intakeView }, desk: { draw: deskView }, api: { draw: referenceView } });
document.body.append(toast);
main.append(empty(t("working")));
await refresh();
route();
