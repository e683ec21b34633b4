// babel-jest; istanbul-lib-instrument, for coverage; and jest-snapshot, which writes into the test's source.
import { command, read, report, write } from "./kit.mjs";

write({
  "babel.config.json": {
    presets: [["@babel/preset-env", { targets: { node: "current" } }], "@babel/preset-typescript"],
  },
  "word.ts": `export const word = (): string => "real";`,
  "greet.ts": `import { word } from "./word";\nexport const greet = (loud?: boolean) => (loud ? word().toUpperCase() : word());`,
  "untested.ts": "export function never(a: number) {\n  return a;\n}",
  "greet.test.ts": `import { greet } from "./greet";
jest.mock("./word", () => ({ word: () => "mocked" }));
test("snapshot", () => { expect(greet() as string).toMatchInlineSnapshot(); });
test("place", () => {
  expect(1).toBe(2);
});`,
});
const config = {
  coverageReporters: ["json-summary"],
  collectCoverageFrom: ["*.ts"],
  prettierPath: null,
  watchman: false,
};
const { output } = command("jest/bin/jest.js", [
  "--no-cache",
  "--ci=false",
  "-i",
  "--coverage",
  `--config=${JSON.stringify(config)}`,
]);
report({
  tests: /Tests:.*/.exec(output)?.[0] ?? output,
  place: /greet\.test\.ts:\d+:\d+/.exec(output)?.[0],
  source: read("greet.test.ts"),
  coverage: JSON.parse(read("coverage/coverage-summary.json")).total,
});
