// What Chromium lets a Foundry on the internet call. Every name leads to loopback, and flags say which port is where.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";

import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";

import { startServer } from "../../testing/servers.js";
import { launch, serveSite, test } from "./browser.js";
import { Table } from "./table.js";

const servicePort = () => new URL(inject("service")).port;
const sites = { https: "", http: "" };
let internet: Browser | undefined;
let brokenPort = "";

beforeAll(async () => {
  const listener = await serveSite();
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=vtt.example -keyout - -out -";
  const pem = execFileSync("openssl", selfSigned.split(" "), { stdio: "pipe" });
  const secure = createServer({ key: pem, cert: pem }, listener).listen(0, "127.0.0.1");
  await once(secure, "listening");
  const plain = await startServer(listener);
  const broken = await startServer((request) => request.socket.destroy());
  sites.https = `https://vtt.example:${(secure.address() as AddressInfo).port}`;
  sites.http = `http://vtt.example:${new URL(plain.url).port}`;
  brokenPort = new URL(broken.url).port;
  return async () => {
    secure.close().closeAllConnections();
    await Promise.all([plain.stop(), broken.stop()]);
  };
});
afterAll(() => internet?.close());

async function tryFrom(site: string, address: string, permissions: string[], script = ""): Promise<string> {
  const spaces = Object.values(sites).map((each) => `127.0.0.1:${new URL(each).port}=public`);
  spaces.push(`127.0.0.1:${servicePort()}=local`);
  internet ??= await launch(`--ip-address-space-overrides=${spaces.join()}`);
  const context = await internet.newContext({ ignoreHTTPSErrors: true, permissions });
  onTestFinished(() => context.close());
  await context.addInitScript(script);
  const table = new Table(await context.newPage(), site);
  await table.tryAddress(address);
  return table.page.locator("#leygate-setup").innerText();
}

const ALLOWED = ["local-network-access"];

test("an HTTPS page reaches the local network once that is allowed", async () => {
  expect(await tryFrom(sites.https, `http://leygate.local:${servicePort()}`, ALLOWED)).toContain("The service answers");
});

test.for(["leygate.local", "localhost"])("a denied permission is named as the cause, for %s", async (host) => {
  const port = host === "localhost" ? brokenPort : servicePort();
  const shown = await tryFrom(sites.https, `http://${host}:${port}`, []);
  expect(shown).toContain("The browser has denied");
  expect(shown).not.toContain("Start the service");
});

test("with the permission, a service that is down is named as the cause", async () => {
  const shown = await tryFrom(sites.https, `http://localhost:${brokenPort}`, ALLOWED);
  expect(shown).toContain("Start the service");
  expect(shown).not.toContain("browser");
});

test("a public Foundry on plain HTTP is named as the cause", async () => {
  const shown = await tryFrom(sites.http, `http://leygate.local:${servicePort()}`, ALLOWED);
  expect(shown).toContain("comes from the internet over plain HTTP");
  expect(shown).not.toContain("Start the service");
});

test("an HTTPS page cannot call plain HTTP by a name that may be public", async () => {
  const shown = await tryFrom(sites.https, `http://leygate.example:${servicePort()}`, ALLOWED);
  expect(shown).toContain("Put the service behind HTTPS");
});

test("a browser that says it is Safari is told of its block on localhost", async () => {
  const safari = 'Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })';
  expect(await tryFrom(sites.https, `http://localhost:${brokenPort}`, [], safari)).toContain("Safari lets no HTTPS");
});
