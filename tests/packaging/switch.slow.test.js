// The one line of docs/switching.md, with each package manager. A registry on this machine has the packed package.
"use strict";
const assert = require("node:assert/strict");
const { execFile } = require("node:child_process");
const { createHash } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const { promisify } = require("node:util");
const manifest = require("../../package.json");
const { installed } = require("../support/packages.js");
const { ROOT, project } = require("../support/index.js");
const { exec } = require("../support/toolchain.js");

const LINE = { "@babel/core": `npm:shinar@^${manifest.version}` };
/** One of these has @babel/core as a peer, and the other as a dependency. */
const TOOLS = { "@babel/cli": "7.29.20", "istanbul-lib-instrument": "6.0.3" };

/** Serves the packed package, and sends every other request on to npm's usual registry. */
async function registry(t) {
  const packed = project(t, {});
  exec({ root: ROOT }, ["npm", "pack", "--ignore-scripts", "--pack-destination", packed.root]);
  const name = `shinar-${manifest.version}.tgz`;
  const bytes = fs.readFileSync(packed.at(name));
  const usual = exec(packed, ["npm", "config", "get", "registry"]).trim().replace(/\/$/, "");
  const server = http.createServer(({ url }, response) => {
    if (url.endsWith(name)) return response.end(bytes);
    if (url !== "/shinar") return response.writeHead(302, { location: usual + url }).end();
    const dist = { tarball: `${address}shinar/-/${name}`, shasum: createHash("sha1").update(bytes).digest("hex") };
    const [versions, time] = [
      { [manifest.version]: { ...manifest, dist } },
      { [manifest.version]: "2020-01-01T00:00:00Z" },
    ];
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ name: "shinar", "dist-tags": { latest: manifest.version }, versions, time }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}/`;
  return address;
}

test("one line in package.json puts shinar in the place of @babel/core", async (t) => {
  const address = await registry(t);
  const managers = installed({ "@yarnpkg/cli-dist": "4.9.2", pnpm: "10.18.3", yarn: "1.22.22" }).root;
  const script = (file) => [process.execPath, path.join(managers, "node_modules", file)];
  for (const [manager, command, line, install] of [
    ["npm", ["npm"], { overrides: LINE }, ["--strict-peer-deps", "--no-audit"]],
    [
      "pnpm",
      script("pnpm/bin/pnpm.cjs"),
      { pnpm: { overrides: LINE, peerDependencyRules: { allowAny: ["@babel/core"] } } },
      ["--strict-peer-dependencies", "--store-dir=store"],
    ],
    ["Yarn 1", script("yarn/bin/yarn.js"), { resolutions: LINE }, ["--cache-folder=cache", `--registry=${address}`]],
    ["Yarn 4", script("@yarnpkg/cli-dist/bin/yarn.js"), { resolutions: LINE }, ["--no-immutable"]],
  ]) {
    await t.test(manager, async (t) => {
      const app = project(t, {
        "package.json": {
          private: true,
          scripts: { build: "babel src -d lib && node check.js" },
          // Only npm applies the line to a peer that the project does not list.
          devDependencies: manager === "npm" ? TOOLS : { ...TOOLS, ...LINE },
          ...line,
        },
        // No package of this preset is installed, so only shinar can follow the config.
        "babel.config.json": { presets: ["@babel/preset-env"] },
        "src/a.js": "a ** b",
        "check.js": `
          const fromTool = require("node:module").createRequire(require.resolve("istanbul-lib-instrument"));
          console.log("core:", fromTool("@babel/core/package.json").name);
          console.log(require("istanbul-lib-instrument").createInstrumenter().instrumentSync("a()", "a.js"));`,
      });
      const env = {
        ...process.env,
        npm_config_registry: address,
        YARN_NPM_REGISTRY_SERVER: address,
        YARN_UNSAFE_HTTP_WHITELIST: "127.0.0.1",
        YARN_ENABLE_TELEMETRY: "0",
        YARN_GLOBAL_FOLDER: app.at("global"),
        npm_config_update_notifier: "false",
        YARN_DISABLE_SELF_UPDATE_CHECK: manager === "Yarn 1" ? "true" : undefined,
      };
      // The registry is in this process, so the commands must not block it.
      const shell = manager === "npm" && process.platform === "win32";
      const call = (...args) =>
        promisify(execFile)(command[0], [...command.slice(1), ...args], { cwd: app.root, env, shell }).catch((error) =>
          assert.fail(error.message + error.stdout),
        );
      await call("install", ...install);
      assert.match((await call("run", "build")).stdout, /core: shinar\n[^]*\.s\[0\]\+\+/);
      assert.match(app.read("lib/a.js"), /Math\.pow/);
    });
  }
});
