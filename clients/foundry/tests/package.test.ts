import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";

import { projectFile, projectPath } from "../../testing/files.js";
import client from "../../typescript/package.json";
import manifest from "../manifest.json";
import phrases from "../static/lang/en.json";

const BUILT = "service/leygate/web/foundry_module";
const { info } = JSON.parse(projectFile("openapi/openapi.json")) as { info: { version: string } };

test("a release is stamped with its address, in the zip too", () => {
  execFileSync(process.execPath, [projectPath("clients/foundry/release.js"), "https://files.example/latest/"]);
  const zip = unzipSync(readFileSync(projectPath("clients/foundry/dist/leygate.zip")));
  const stamped = projectFile("clients/foundry/dist/module.json");
  expect(JSON.parse(stamped)).toEqual({
    ...manifest,
    version: info.version,
    manifest: "https://files.example/latest/module.json",
    download: "https://files.example/latest/leygate.zip",
  });
  expect(strFromU8(zip["module.json"] ?? new Uint8Array())).toBe(stamped);
  expect(Object.keys(zip)).toEqual(expect.arrayContaining([...manifest.esmodules, "templates/card.hbs"]));
});

test("the client has the service's version", () => {
  expect(client.version).toBe(info.version);
});

test("the language file has each phrase that a template or a window names", () => {
  const templates = readdirSync(projectPath(`${BUILT}/templates`)).map((name) => `templates/${name}`);
  const text = [...templates, "leygate.js"].map((name) => projectFile(`${BUILT}/${name}`)).join("");
  const used = Array.from(text.matchAll(/(?:localize|title:|name:) "(LEYGATE\.[\w.]+)"/g), ([, key]) => key);
  expect(used).toContain("LEYGATE.setup.title");
  expect(Object.keys(phrases)).toEqual(expect.arrayContaining(used));
});
