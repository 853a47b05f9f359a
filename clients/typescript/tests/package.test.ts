import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { expect, inject, test } from "vitest";

import { examples, projectPath, temporaryFolder } from "../../testing/files.js";
import { name, version } from "../package.json";

test("the packed client installs in another project, where the docs' examples type-check and run", async () => {
  const cwd = temporaryFolder();
  const run = (program: string, ...flags: string[]) => promisify(execFile)(program, flags, { cwd });
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  for (const [at, example] of examples("typescript-client.md", "ts").entries()) {
    writeFileSync(join(cwd, `${at}.ts`), example.replace("http://localhost:8000", inject("service")));
  }

  await run("npm", "install", "--offline", "--no-audit", projectPath(`clients/${name}-${version}.tgz`));
  await run(projectPath("clients/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "0.ts", "1.ts");
  // An atlas makes it 9. With +2, 2d6 needs 7, which 21 of 36 throws make. Entry is 30 minutes, the line 6 days.
  expect((await run("node", "0.js")).stdout).toBe("7/12\narrived 8670 6\n");
  // The gate takes 5 - 2 weeks.
  expect((await run("node", "1.js")).stdout).toBe("sum 41000 Day 22, 00:00\n");
});
