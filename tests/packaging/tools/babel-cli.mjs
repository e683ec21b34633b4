import { MODERN, command, isEs5, read, report, run, write } from "./kit.mjs";

write({ ".babelrc": { presets: ["@babel/preset-env"] }, "src/a.js": MODERN });
const babel = (...args) => command("@babel/cli/bin/babel.js", args);
const statuses = [babel("src", "-d", "lib", "-s"), babel("src", "-o", "all.js", "-s")].map(({ status }) => status);
const describe = (file) => [run(read(file)), isEs5(read(file)), JSON.parse(read(`${file}.map`)).sources];
report({ statuses, outputs: ["lib/a.js", "all.js"].map(describe) });
