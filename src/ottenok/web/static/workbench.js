// The workbench: the report's views over the server's workspace, and some of its own.

addEventListener("unhandledrejection", ({ reason }) => tell(reason.message));
// A file dropped beside its place would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}

reading.show = showEditable;
token = stored("token");
start({ intake: { draw: intakeView }, desk: { draw: deskView }, api: { draw: referenceView } });
document.body.append(toast);
main.append(empty(t("working")));
await refresh();
route();
