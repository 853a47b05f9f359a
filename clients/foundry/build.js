// Builds the module into the service's package, which offers it to Foundry.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

const here = import.meta.dirname;
const built = join(here, "../../service/leygate/web/foundry_module");
const version = /^version = "(.+)"/m.exec(readFileSync(join(here, "../../pyproject.toml"), "utf8"))?.[1];
/** @type {unknown} */
const manifest = JSON.parse(readFileSync(join(here, "manifest.json"), "utf8"));

rmSync(built, { recursive: true, force: true });
cpSync(join(here, "static"), built, { recursive: true });
writeFileSync(join(built, "module.json"), `${JSON.stringify(Object.assign({}, manifest, { version }), null, 2)}\n`);
buildSync({
  // The bundle names its sources from here, so it is the same wherever the build starts.
  absWorkingDir: here,
  entryPoints: ["src/main.ts"],
  outfile: join(built, "leygate.js"),
  banner: { js: "// Built from clients/foundry by `npm run build` in clients/. Do not edit." },
  bundle: true,
  format: "esm",
  target: "es2022",
});
