// Chromium, and a site that serves the stand-in for Foundry with the module's zip installed.
import { existsSync } from "node:fs";
import type { RequestListener } from "node:http";
import { delimiter, join } from "node:path";

import { buildSync } from "esbuild";
import { unzipSync } from "fflate";
import { chromium, type Browser, type Page, type WebError } from "playwright-core";
import { expect, inject, test as base } from "vitest";

import { startServer } from "../../testing/servers.js";
import { Table } from "./table.js";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
const NO_BROWSER = "The Foundry module's tests need chromium on PATH.";
const PAGE =
  '<!doctype html><meta charset="utf-8"><body><nav class="header-actions"></nav><script type="module" src="/foundry.js"></script>';

if (!executablePath && process.env.CI) throw new Error(NO_BROWSER);
if (!executablePath) console.warn(`Skipped: ${NO_BROWSER}`);

/** No name leads anywhere but to loopback. */
export function launch(...flags: string[]): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * 127.0.0.1"];
  return chromium.launch({ executablePath, args: [...args, ...flags] });
}

/** Installs the module as Foundry does, from the manifest that a service or a file host offers. */
export async function serveSite(host = inject("service")): Promise<RequestListener> {
  const manifest = (await (await fetch(`${host}/foundry/module.json`)).json()) as { download: string };
  const zip = unzipSync(new Uint8Array(await (await fetch(manifest.download)).arrayBuffer()));
  const entryPoints = [join(import.meta.dirname, "stand-in/foundry.ts")];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, format: "esm", write: false });
  const files = new Map<string, Uint8Array | string>([
    ["/", PAGE],
    ["/foundry.js", outputFiles[0]?.text ?? ""],
    ...Object.entries(zip).map(([path, bytes]) => [`/modules/leygate/${path}`, bytes] as const),
  ]);
  return ({ url = "" }, response) => {
    const path = url.replace(/\?.*/, "");
    const type = path.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(files.has(path) ? 200 : 404, { "content-type": type }).end(files.get(path));
  };
}

/* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from its pattern. */
const withTable = base.extend<{ page: Page; site: string; table: Table }>({
  // One for the file, since opening a window costs more than most tests.
  page: [
    async ({}, use) => {
      const browser = await launch();
      const context = await browser.newContext();
      await use(await context.newPage());
      await browser.close();
    },
    { scope: "file" },
  ],
  site: [
    async ({}, use) => {
      const { url, stop } = await startServer(await serveSite());
      await use(url);
      await stop();
    },
    { scope: "file" },
  ],
  async table({ page, site }, use) {
    const context = page.context();
    const errors: Error[] = [];
    const note = (error: WebError) => errors.push(error.error());
    context.on("weberror", note);
    await use(new Table(page, site));
    context.off("weberror", note);
    await Promise.all(
      context
        .pages()
        .slice(1)
        .map((other) => other.close()),
    );
    await page.unrouteAll();
    await page.goto(`${site}/modules/leygate/module.json`);
    await page.evaluate(() => localStorage.clear());
    expect(errors).toEqual([]);
  },
});

export const test = executablePath ? withTable : withTable.skip;
