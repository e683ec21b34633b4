// The chart of the README: shinar's speed beside that of the fastest peer in each row.
"use strict";

/** @typedef {Record<string, { title: string, ratios: { tool: string, ratio: number }[] }>} Results The fastest peer comes first. */

const SHOWN = ["ts", "ts-maps", "tsx", "tsx-maps", "chrome54", "es5", "vue", "ast", "cli"];
/** @type {Record<string, string>} */
const NAMES = { swc: "SWC", babel: "Babel", yuku: "Yuku", vize: "Vize", vue: "Vue" };
const [WIDTH, LABELS, ROW, BAR, TOP] = [760, 250, 40, 14, 44];

/** @param {Results} results */
function chart(results) {
  const rows = SHOWN.filter((name) => name in results).map((name) => ({
    title: results[name].title,
    ...results[name].ratios[0],
  }));
  const unit = (WIDTH - LABELS - 100) / Math.max(1, ...rows.map(({ ratio }) => ratio));
  /** @type {(y: number, length: number, color: string, label: string) => string} */
  const bar = (y, length, color, label) =>
    `<rect x="${LABELS}" y="${y}" width="${length.toFixed(1)}" height="${BAR}" rx="2" fill="${color}"/>` +
    `<text x="${(LABELS + length + 6).toFixed(1)}" y="${y + BAR - 3}" font-size="12">${label}</text>`;
  const lines = rows.flatMap(({ title, tool, ratio }, index) => {
    const y = TOP + index * ROW;
    return [
      `<text x="${LABELS - 12}" y="${y + BAR + 5}" text-anchor="end">${title}</text>`,
      bar(y, ratio * unit, "#d9730d", `shinar ${ratio.toFixed(1)}×`),
      bar(y + BAR + 1, unit, "#a9b1ba", NAMES[tool] ?? tool),
    ];
  });
  const height = TOP + rows.length * ROW + 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="14" fill="#24292f">`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    `<text x="${LABELS}" y="26" font-weight="bold">Speed beside the fastest other tool (longer is faster)</text>`,
    ...lines,
    "</svg>\n",
  ].join("\n");
}

module.exports = { chart };
