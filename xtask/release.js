// Packs a release into the folder that is given. `native` is the package with this platform's build, and `main` the one
// that people install, which has no build and depends on that of each platform.
"use strict";
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { ADDON, COMMAND, IS_MUSL, PLATFORM } = require("../js/platform.js");
const manifest = require("../package.json");

/** .github/workflows/release.yml has a machine for each. */
const PLATFORMS = ["arm64", "x64"].flatMap((arch) => [
  `darwin-${arch}`,
  `linux-${arch}`,
  `linux-${arch}-musl`,
  `win32-${arch}`,
]);

const [part, destination] = process.argv.slice(2);
if (!["native", "main"].includes(part) || !destination)
  throw new Error("Usage: node xtask/release.js native|main FOLDER");

const { name, version, license, scripts, devDependencies, ...rest } = manifest;
// With trusted publishing, npm refuses a package that does not name the repository whose workflow publishes it.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: project } = process.env;
const repository = project && { type: "git", url: `git+${server}/${project}.git` };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shinar-"));
/** @type {(from: string, to?: string) => void} */
const copy = (from, to = from) =>
  fs.cpSync(path.join(__dirname, "..", from), path.join(folder, to), {
    recursive: true,
    filter: (file) => part === "native" || !/^shinar[.-]/.test(path.basename(file)),
  });
/** @param {object} fields */
const describe = (fields) =>
  fs.writeFileSync(
    path.join(folder, "package.json"),
    JSON.stringify({ name, version, license, repository, ...fields }, null, 2),
  );

copy("LICENSE");
if (part === "native") {
  for (const file of [ADDON, COMMAND]) copy(`js/${file}`, file);
  const libc = process.platform === "linux" ? [IS_MUSL ? "musl" : "glibc"] : undefined;
  describe({
    name: `${name}-${PLATFORM}`,
    description: `The build of ${name} for ${PLATFORM}`,
    os: [process.platform],
    cpu: [process.arch],
    libc,
    preferUnplugged: true,
  });
} else {
  for (const file of [...manifest.files, "README.md"]) copy(file);
  const optionalDependencies = Object.fromEntries(PLATFORMS.map((platform) => [`${name}-${platform}`, version]));
  describe({ ...rest, scripts: { postinstall: scripts.postinstall }, optionalDependencies });
}
fs.mkdirSync(destination, { recursive: true });
execSync("npm pack --loglevel=error", {
  cwd: folder,
  stdio: "inherit",
  env: { ...process.env, npm_config_pack_destination: path.resolve(destination) },
});
fs.rmSync(folder, { recursive: true });
