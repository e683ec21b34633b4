// Bundles the page into the crate, which embeds it, so that building the command needs no npm.
// With `--check`, it only tells whether that copy is current.
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { build } from "esbuild";

const root = import.meta.dirname;
const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: [{ in: "src/main.ts", out: "page" }, { in: "styles/page.css", out: "page" }, "index.html"],
  outdir: "../crates/shinar/explorer",
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17"],
  metafile: true,
  write: false,
});

/** The notices of the packages in the bundle. Those with the same text share it. */
function licences() {
  const packages = new Set(
    Object.keys(metafile.inputs).flatMap((file) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []),
  );
  /** @type {Map<string, string[]>} */
  const notices = new Map();
  for (const name of [...packages].sort()) {
    const text = fs.readFileSync(path.join(root, "node_modules", name, "LICENSE"), "utf8").trim();
    notices.set(text, [...(notices.get(text) ?? []), name]);
  }
  return [...notices].map(([text, names]) => `/*! ${names.join(", ")}\n\n${text}\n*/\n`).join("");
}

for (const { path: file, text } of outputFiles) {
  const content = file.endsWith(".js") ? text + licences() : text;
  if (!process.argv.includes("--check")) {
    fs.writeFileSync(file, content);
  } else if (fs.readFileSync(file, "utf8") !== content) {
    process.stderr.write(
      `${path.relative(path.dirname(root), file)} is out of date. Run \`npm run build --prefix explorer\`.\n`,
    );
    process.exitCode = 1;
  }
}
