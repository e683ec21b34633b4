// The sources that are measured: real code, from pinned packages.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

/** @typedef {{ filename: string, code: string }} File */
/** @typedef {"ts" | "tsx" | "styled" | "js" | "flow" | "vue"} Kind */
/** @typedef {keyof typeof CORPORA} Corpus */

/** Outside node_modules, where a tsconfig counts. */
const UNPACKED = path.join(__dirname, "..", "target", "corpus");

/**
 * The release build is trained on `tuned`, and figures are reported on `reported`. Nobody reads profiles of `unseen`, which
 * checks the headline rows. An entry is a package and a folder in it.
 */
const CORPORA = {
  tuned: {
    ts: ["rxjs@7.8.2:src", "effect@3.22.6:src", "@tanstack/query-core@5.109.0:src", "@apollo/server@5.5.4:src"],
    tsx: ["@react-spectrum/s2@1.7.1:src", "react-aria-components@1.12.0:src"],
    styled: ["@sanity/ui@1.9.3:src"],
    js: ["three@0.188.0:src"],
    flow: ["react-native@0.72.17:Libraries/Components"],
    vue: ["vitepress@1.6.4:dist", "buefy@3.1.0:src"],
  },
  reported: {
    ts: ["zod@4.6.7:src", "mobx@7.1.8:src", "@trpc/server@11.37.2:src"],
    tsx: ["@blueprintjs/core@6.20.0:src", "@patternfly/react-core@6.7.0:src"],
    styled: ["@sanity/ui@2.16.2:src", "sanity@3.40.0:src/core"],
    js: ["svelte@5.64.0:src", "ol@10.11.0:source"],
    flow: ["react-native@0.72.17:Libraries/Animated"],
    vue: ["reka-ui@2.12.0:.", "primevue@4.5.5:.", "@nuxt/ui@4.12.2:."],
  },
  unseen: {
    ts: ["maplibre-gl@6.23.1:src", "ajv@8.21.0:lib", "@tiptap/core@3.35.3:src", "openai@7.83.0:src"],
    tsx: ["ra-ui-materialui@5.15.7:src", "tldraw@5.1.1:src", "@refinedev/antd@6.0.3:src"],
    js: ["lodash-es@4.18.1:.", "preact@11.3.0:src", "highlight.js@11.13.0:es"],
  },
};
const EXTENSIONS = { ts: ".ts", tsx: ".tsx", styled: ".tsx", js: ".js", flow: ".js", vue: ".vue" };

/**
 * Narrows a corpus to one of its packages.
 * @param {Corpus} corpus
 * @param {string} name without a version
 */
function keepOnly(corpus, name) {
  const kinds = Object.entries(CORPORA[corpus]).map(([kind, entries]) => [
    kind,
    entries.filter((entry) => entry.startsWith(`${name}@`)),
  ]);
  Object.assign(CORPORA[corpus], Object.fromEntries(kinds));
}

/**
 * Fetches a package without installing it, since some depend on hundreds of others. Gives its folder.
 * @param {string} specifier
 */
function unpack(specifier) {
  const folder = path.join(UNPACKED, specifier.replace("/", "-"));
  if (!fs.existsSync(path.join(folder, "package"))) {
    fs.mkdirSync(folder, { recursive: true });
    const archive = execFileSync("npm", ["pack", "--silent", specifier], { cwd: folder, encoding: "utf8" }).trim();
    execFileSync("tar", ["xzf", archive], { cwd: folder });
  }
  return path.join(folder, "package");
}

/** @param {string} filename */
const read = (filename) => ({ filename, code: fs.readFileSync(filename, "utf8") });

/**
 * @param {Corpus} corpus
 * @param {Kind} kind
 * @returns {{ name: string, root: string, files: File[] }[]}
 */
function packages(corpus, kind) {
  const entries = /** @type {Partial<Record<Kind, string[]>>} */ (CORPORA[corpus])[kind];
  if (!entries?.length) throw new Error(`No ${kind} sources are chosen from the corpus "${corpus}".`);
  return entries.map((entry) => {
    const [name, part] = entry.split(":");
    const root = unpack(name);
    const names = fs.readdirSync(path.join(root, part), { recursive: true, encoding: "utf8" }).sort();
    const sources = names.filter((it) => it.endsWith(EXTENSIONS[kind]) && !it.endsWith(".d.ts"));
    return { name, root, files: sources.map((it) => read(path.join(root, part, it))) };
  });
}

/**
 * @param {Corpus} corpus
 * @param {Kind} kind
 */
const files = (corpus, kind) => packages(corpus, kind).flatMap((it) => it.files);

/** One script of 9 MB. */
const typescript = () => [read(path.join(__dirname, "node_modules/typescript/lib/typescript.js"))];

/** Many calls on 200 bytes each, where the cost of the call itself shows. */
const tiny = () =>
  Array.from({ length: 2000 }, (_, index) => ({
    filename: path.join(__dirname, `total${index}.ts`),
    code: `import type { Item } from "./item";

export function total${index}(items: readonly Item[], tax = 0): number {
  return items.reduce((sum, item) => sum + item.price * item.count, 0) * (1 + tax);
}
`,
  }));

/** @param {File[]} files */
function throughput(files) {
  const megabytes = files.reduce((sum, { code }) => sum + Buffer.byteLength(code), 0) / 1e6;
  return {
    size: `${megabytes.toFixed(1)} MB`,
    format: (/** @type {number} */ ms) => `${((megabytes / ms) * 1000).toFixed(1)} MB/s`,
  };
}

module.exports = { CORPORA, files, keepOnly, packages, throughput, tiny, typescript, unpack };
