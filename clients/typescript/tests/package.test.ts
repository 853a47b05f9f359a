import { execFile } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { expect, inject, test } from "vitest";

import { examples, projectPath, temporaryFolder } from "../../testing/files.js";
import { name, version } from "../package.json";

/** Another project, with the packed client installed and each of a page's examples in a file: 0.ts, 1.ts and so on. */
async function projectWith(page: string) {
  const cwd = temporaryFolder();
  const run = async (program: string, ...flags: string[]) =>
    (await promisify(execFile)(program, flags, { cwd })).stdout;
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  for (const [at, example] of examples(page, "ts").entries()) writeFileSync(join(cwd, `${at}.ts`), served(example));
  await run("npm", "install", "--offline", "--no-audit", projectPath(`clients/${name}-${version}.tgz`));
  const compile = (...flags: string[]) => run(tool("tsc"), "--strict", "--module", "nodenext", ...flags);
  return { cwd, run, compile };
}

function served(text: string): string {
  return text.replace(/http:\/\/(localhost|127\.0\.0\.1):8000/, inject("service"));
}

function tool(program: string): string {
  return projectPath(`clients/node_modules/.bin/${program}`);
}

test("the packed client installs in another project, where the docs' examples type-check and run", async () => {
  const { run, compile } = await projectWith("typescript-client.md");
  await compile("0.ts", "1.ts");
  // An atlas makes it 9. With +2, 2d6 needs 7, which 21 of 36 throws make. Entry is 30 minutes, the line 6 days.
  expect(await run("node", "0.js")).toBe("7/12\narrived 8670 6\n");
  // The gate takes 5 - 2 weeks.
  expect(await run("node", "1.js")).toBe("sum 41000 Day 22, 00:00\n");
});

test("the guide's types are made by its command, and need its flag", async () => {
  const { run, compile } = await projectWith("guide.md");
  const [, program = "", ...flags] = served(examples("guide.md", "sh")[0] ?? "")
    .trim()
    .split(" ");
  await run(tool(program), ...flags);
  await compile("0.ts");
  // An ascent burns one unit.
  expect(await run("node", "0.js")).toBe("1\n");

  await run(tool(program), ...flags.filter((flag) => !flag.includes("nullable")));
  await expect(compile("0.ts")).rejects.toHaveProperty("stdout", expect.stringContaining("is missing the following"));
});

test("the guide's set-up of Apollo type-checks and runs", async () => {
  const { cwd, run, compile } = await projectWith("guide.md");
  symlinkSync(projectPath("clients/node_modules/@apollo"), join(cwd, "node_modules/@apollo"));
  await compile("--skipLibCheck", "1.ts");
  expect(await run("node", "1.js")).toBe("arrived\n");
});
