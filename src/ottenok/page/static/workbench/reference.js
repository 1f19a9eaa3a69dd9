// The HTTP API, drawn from its OpenAPI description. Swagger UI would need a CDN.

import { card, h, note } from "ottenok/ui/dom.js";
import { request, token } from "ottenok/workbench/server.js";

export async function referenceView() {
  const { paths } = await (await request("GET", "openapi.json")).json();
  const cards = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => operationCard(method, path, operation)),
  );
  return h(".page", cards, h("a", { href: "openapi.json" }, "openapi.json"));
}

function operationCard(method, path, { description, requestBody, responses }) {
  const example = JSON.stringify(requestBody?.content["application/json"].example);
  const command = [
    `curl ${new URL(path.slice(1), location.href)}`,
    token && '-H "Authorization: Bearer $OTTENOK_TOKEN"',
    example && `--json '${example}'`,
  ];
  const statuses = Object.entries(responses).filter(([status]) => status !== "200");
  return card(
    `${method.toUpperCase()} ${path}`,
    h("p", description),
    statuses.map(([status, response]) => note(`${status}: ${response.description}`)),
    h("pre", command.filter(Boolean).join(" ")),
  );
}
