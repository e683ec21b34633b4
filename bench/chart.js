// The chart of the README: shinar's speed beside that of the fastest peer in each row.
"use strict";

/** @typedef {Record<string, { title: string, ratios: { tool: string, ratio: number }[] }>} Results The fastest peer comes first. */

/** Each part has a scale of its own. */
const PARTS = {
  "With a plugin in JavaScript, which only Babel can run too": [
    "module-resolver",
    "styled",
    "emotion",
    "formatjs",
    "remove-console",
  ],
  "Without one, beside the fastest other tool": ["ts", "tsx", "chrome54", "es5", "vue"],
};
/** @type {Record<string, string>} */
const NAMES = { swc: "SWC", babel: "Babel", yuku: "Yuku", vize: "Vize", vue: "Vue" };
const [WIDTH, LABELS, ROW, BAR, HEADING] = [780, 290, 40, 14, 44];

/** @type {(y: number, length: number, color: string, label: string) => string} */
const bar = (y, length, color, label) =>
  `<rect x="${LABELS}" y="${y}" width="${length.toFixed(1)}" height="${BAR}" rx="2" fill="${color}"/>` +
  `<text x="${(LABELS + length + 6).toFixed(1)}" y="${y + BAR - 3}" font-size="12">${label}</text>`;

/** @param {Results} results */
function chart(results) {
  const lines = [];
  let y = 0;
  for (const [heading, names] of Object.entries(PARTS)) {
    const rows = names.filter((name) => name in results).map((name) => results[name]);
    const unit = (WIDTH - LABELS - 130) / Math.max(1, ...rows.map(({ ratios }) => ratios[0].ratio));
    lines.push(`<text x="${LABELS}" y="${y + 26}" font-weight="bold">${heading}</text>`);
    y += HEADING;
    for (const { title, ratios } of rows) {
      const [{ tool, ratio }] = ratios;
      lines.push(
        `<text x="${LABELS - 12}" y="${y + BAR + 5}" text-anchor="end">${title}</text>`,
        bar(y, ratio * unit, "#d9730d", `shinar ${ratio.toFixed(1)}× as fast`),
        bar(y + BAR + 1, unit, "#a9b1ba", NAMES[tool] ?? tool),
      );
      y += ROW;
    }
  }
  const height = y + 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="14" fill="#24292f">`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    ...lines,
    "</svg>\n",
  ].join("\n");
}

module.exports = { chart };
