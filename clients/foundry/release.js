// Writes the built module into dist/ as the two files of a release, stamped with the address that they will have.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

import { zipSync } from "fflate";

const address = process.argv[2]?.replace(/\/+$/, "") ?? "";
if (!/^https?:\/\//.test(address)) {
  console.error("Give the address of the release's folder, such as https://example.org/leygate/latest.");
  process.exit(2);
}

const built = join(import.meta.dirname, "../../service/leygate/web/foundry_module");
/** @type {Record<string, Uint8Array>} */
const files = {};
for (const entry of readdirSync(built, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) files[relative(built, path).replaceAll(sep, "/")] = readFileSync(path);
}

/** @type {unknown} */
const manifest = JSON.parse(readFileSync(join(built, "module.json"), "utf8"));
const stamps = { manifest: `${address}/module.json`, download: `${address}/leygate.zip` };
const stamped = Buffer.from(`${JSON.stringify(Object.assign({}, manifest, stamps), null, 2)}\n`);

const dist = join(import.meta.dirname, "dist");
mkdirSync(dist, { recursive: true });
writeFileSync(join(dist, "module.json"), stamped);
writeFileSync(join(dist, "leygate.zip"), zipSync({ ...files, "module.json": stamped }, { mtime: new Date(2000, 0) }));
