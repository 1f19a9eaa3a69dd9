// Talking to the server, and telling the user what went wrong.

import { button } from "ottenok/ui/controls.js";
import { fill, h, stored } from "ottenok/ui/dom.js";
import { save } from "ottenok/ui/exports.js";
import { language, t } from "ottenok/ui/words.js";

export const toast = h(".toast", { role: "alert", hidden: true });
export let token = stored("token");
let askingToken = null;

export function tell(message) {
  toast.hidden = !message;
  fill(
    toast,
    h("span", message),
    Object.assign(
      button("✕", () => tell(""), "quiet"),
      { ariaLabel: t("close") },
    ),
  );
}

/** A failed request throws, and `workbench.js` shows whatever is left uncaught. */
export async function request(method, path, body) {
  const isJson = body?.constructor === Object;
  const headers = {
    "Accept-Language": language,
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const options = { method, headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(t("offline"))));
  if (response.status === 401) {
    await (askingToken ??= askToken().finally(() => (askingToken = null)));
    return request(method, path, body);
  }
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? t("serverFault", `${response.status}`));
}

export const call = async (method, path, body) =>
  (await request(method, `workbench/${path}`, body)).json();

export function withQuery(path, parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, one]),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

function askToken() {
  return new Promise((resolve) => {
    const input = h("input", { type: "password", ariaLabel: t("token"), pattern: "[!-~]+" });
    const onclose = () => {
      stored("token", (token = input.value));
      dialog.remove();
      resolve();
    };
    const form = h(
      "form.actions",
      { onsubmit: (event) => (event.preventDefault(), dialog.close()) },
      input,
      h("button.primary", t("enter")),
    );
    const dialog = h("dialog.card", { onclose }, h("h2", t("token")), form);
    document.body.appendChild(dialog).showModal();
  });
}

/** After a first click the next row may lie under the pointer, so a second one must do nothing. */
export const isSecondClick = (event) => event?.detail > 1;

/** A button for a request. It is off while that runs. */
export function action(label, run, kind) {
  async function onclick(event) {
    if (isSecondClick(event) || element.ariaDisabled === "true") return;
    element.ariaDisabled = true;
    await Promise.resolve(run()).finally(() => (element.ariaDisabled = false));
  }
  const element = button(label, onclick, kind);
  return element;
}

/** A plain link could not carry the token. The server may add to the file's name. */
export function downloadButton(folder, name, parameters) {
  return action(name, async () => {
    const response = await request("GET", withQuery(`workbench/${folder}/${name}`, parameters()));
    save(
      response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1],
      await response.blob(),
    );
  });
}
