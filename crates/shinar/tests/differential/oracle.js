// Answers each line of JSON with another: `{}`, `{ difference }`, or `{ unfit }` for a text that proves nothing.
"use strict";
const readline = require("node:readline");

const JUDGES = { program: "./judge-program.js", template: "./judge-template.js" };

process.on("unhandledRejection", () => {});

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const question = JSON.parse(line);
    const answer = await require(JUDGES[question.ask])(question).catch((error) => ({ difference: error.stack }));
    process.stdout.write(`${JSON.stringify(answer)}\n`);
  }
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
