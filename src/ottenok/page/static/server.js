// Talking to the server, and the words that only the workbench needs.

import { button, fill, h, note } from "ottenok/dom.js";
import { stored } from "ottenok/shell.js";
import { WORDS, t } from "ottenok/words.js";

Object.assign(WORDS, {
  intake: ["Add and download", "Загрузка и выгрузка"],
  paste: ["Paste a text", "Вставьте текст"],
  analyze: ["Analyze", "Разобрать"],
  files: ["Or add files", "Или добавьте файлы"],
  drop: ["Drop files here, or click to choose", "Перетащите файлы сюда или нажмите"],
  textColumn: ["Text column (optional)", "Столбец с текстом (не обязательно)"],
  uploads: ["In the workspace", "В рабочей папке"],
  progress: ["{0} of {1}", "{0} из {1}"],
  broken: ["Left out as broken: {0}", "Пропущено из-за ошибок: {0}"],
  stopped: ["The analysis has stopped: {0}", "Разбор остановлен: {0}"],
  read: ["Read", "Читать"],
  remove: ["Remove", "Удалить"],
  confirmRemove: ["Remove “{0}” with its corrections?", "Удалить «{0}» вместе с исправлениями?"],
  download: ["Download", "Скачать"],
  results: ["Results", "Результаты"],
  corrections: ["Corrections, for training", "Исправления для обучения"],
  working: ["Working…", "Идёт обработка…"],
  offline: ["The server does not answer.", "Сервер не отвечает."],
  token: ["This server needs its token", "Серверу нужен токен"],
  enter: ["Enter", "Войти"],
  correctHint: [
    "Click a sentence's sign to correct it.",
    "Чтобы исправить класс, нажмите на знак.",
  ],
  correctLabel: ["Class of sentence {0}", "Класс предложения {0}"],
  takeBack: ["Undo this text's corrections", "Отменить исправления в тексте"],
  none: ["none", "нет"],
  add: ["Add", "Добавить"],
  api: ["API", "API"],
});

export const toast = h(".toast", { role: "alert", hidden: true });
export let token = stored("token");

export function tell(message) {
  toast.hidden = !message;
  fill(
    toast,
    h("span", message),
    button("✕", () => tell(""), "quiet"),
  );
}

/** A failed request throws, and `workbench.js` shows whatever is left uncaught. */
export async function request(method, path, body) {
  const isJson = body?.constructor === Object;
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const options = { method, headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(t("offline"))));
  if (response.status === 401) {
    await askToken();
    return request(method, path, body);
  }
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(detail);
}

export const call = async (method, path, body) =>
  (await request(method, `workbench/${path}`, body)).json();

function askToken() {
  return new Promise((resolve) => {
    const input = h("input", { type: "password", ariaLabel: t("token"), pattern: "[!-~]+" });
    const onsubmit = (event) => {
      event.preventDefault();
      stored("token", (token = input.value));
      dialog.remove();
      resolve();
    };
    const form = h("form.actions", { onsubmit }, input, h("button.primary", t("enter")));
    const dialog = h("dialog.card", h("h2", t("token")), form);
    document.body.appendChild(dialog).showModal();
  });
}

/** A button that is off while its slow action runs. */
export function slowButton(label, action, kind) {
  const onclick = async () => {
    element.disabled = true;
    await action().finally(() => (element.disabled = false));
  };
  const element = button(label, onclick, kind);
  return element;
}

/** A plain link could not carry the token. */
export function downloadButton(name, folder, query = () => "") {
  return slowButton(name, async () => {
    const response = await request("GET", `workbench/${folder}/${name}${query()}`);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** `send(file, query)` gets each file in turn; a failure does not stop the next file. */
export function fileDrop(send) {
  const column = h("input", { placeholder: t("textColumn"), ariaLabel: t("textColumn"), size: 34 });
  async function sendAll(files) {
    const failures = [];
    tell(t("working"));
    for (const file of [...files]) {
      const query = new URLSearchParams({ name: file.name, text_column: column.value.trim() });
      await send(file, query).catch((error) => failures.push(error.message));
    }
    input.value = "";
    tell(failures.join(" "));
  }
  const input = h("input", { type: "file", multiple: true, onchange: () => sendAll(input.files) });
  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") sendAll(event.dataTransfer.files);
  };
  const events = { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) };
  const kinds = note("txt, docx, html, csv, xlsx, jsonl, parquet, zip");
  const zone = h("label.drop", events, input, h("b", t("drop")), kinds);
  return [zone, h("p.actions", column)];
}
