import { readdirSync } from "node:fs";

import { expect, test } from "vitest";

import { projectFile, projectPath } from "../../testing/files.js";
import client from "../../typescript/package.json";
import phrases from "../static/lang/en.json";

const BUILT = "service/leygate/web/foundry_module";
const { info } = JSON.parse(projectFile("openapi/openapi.json")) as { info: { version: string } };

test("the client has the service's version", () => {
  expect(client.version).toBe(info.version);
});

test("the language file has each phrase that a template or a window names", () => {
  const templates = readdirSync(projectPath(`${BUILT}/templates`)).map((name) => `templates/${name}`);
  const text = [...templates, "leygate.js"].map((name) => projectFile(`${BUILT}/${name}`)).join("");
  const used = Array.from(
    text.matchAll(/(?:localize|title:|name:|hint:|label:) "(LEYGATE\.[\w.]+)"/g),
    ([, key]) => key,
  );
  expect(used).toContain("LEYGATE.setup.title");
  expect(Object.keys(phrases)).toEqual(expect.arrayContaining(used));
});
