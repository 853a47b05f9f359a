// Makes the page's files in the Python package. They are committed, so that serving needs no Node.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { buildSync } from "esbuild";
import { Marked } from "marked";

const root = join(import.meta.dirname, "../..");
const outdir = join(root, "service/leygate/web/static/page");

/** @param {string} path */
function read(path) {
  return readFileSync(join(root, path), "utf8");
}

/** The page's own chapter of the docs. The others are not in the package, so links to them become their paths. */
function manual() {
  const marked = new Marked({
    renderer: {
      image: () => "",
      link: ({ href, text }) => (href.includes(".md") ? `${text} (<code>docs/${href}</code> in the source)` : false),
    },
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>Leygate: manual</title>
<link rel="icon" href="../icon.svg" />
<link rel="stylesheet" href="page.css" />
<main class="manual">
${marked.parse(read("docs/page.md"), { async: false })}</main>
</html>
`;
}

function licences() {
  const packages = ["preact", "@preact/signals", "@preact/signals-core"];
  return packages.map((name) => `${name}\n\n${read(`clients/node_modules/${name}/LICENSE`)}`).join("\n\n");
}

const { outputFiles } = buildSync({
  absWorkingDir: import.meta.dirname,
  entryPoints: { main: "src/main.tsx", players: "src/players/main.tsx", page: "src/styles/page.css" },
  outdir,
  bundle: true,
  minify: true,
  lineLimit: 200,
  format: "esm",
  target: "es2022",
  banner: { js: "// Built from clients/page by `npm run build`. It includes Preact: see LICENSES.txt." },
  write: false,
});
const files = new Map(outputFiles.map((file) => [basename(file.path), file.text]));
files.set("manual.html", manual());
files.set("LICENSES.txt", licences());
for (const name of ["systems.csv", "ley-lines.csv"]) files.set(name, read(`examples/sheets/${name}`));
// The gates among the examples join other stars than those of the sheet of systems.
files.set("gates.csv", read("clients/page/samples/gates.csv"));

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
for (const [name, text] of files) writeFileSync(join(outdir, name), text);
