// `generateCodeFrame`.
"use strict";

/** Lines shown on each side of an error. */
const CONTEXT_LINES = 2;

/**
 * The lines around a range of `source`, with the range underlined.
 * @param {string} source
 */
function generateCodeFrame(source, start = 0, end = source.length) {
  if (start > end) return "";
  let offset = 0;
  const lines = source
    .split("\n")
    .map((text) => ({ text: text.replace(/\r$/, ""), from: (offset += text.length + 1) - text.length - 1 }));
  const first = Math.max(
    0,
    lines.findLastIndex(({ from }) => from <= start),
  );
  const last = Math.max(
    first,
    lines.findLastIndex(({ from }) => from < end),
  );
  const frame = [];
  for (
    let index = Math.max(0, first - CONTEXT_LINES);
    index <= Math.max(first + CONTEXT_LINES, last) && index < lines.length;
    index++
  ) {
    const { text, from } = lines[index];
    frame.push(`${String(index + 1).padEnd(3)}|  ${text}`);
    if (index < first || index > last) continue;
    const column = Math.min(Math.max(0, start - from), text.length);
    frame.push(`   |  ${" ".repeat(column)}${"^".repeat(Math.max(1, Math.min(end - from, text.length) - column))}`);
  }
  return frame.join("\n");
}

module.exports = { generateCodeFrame };
