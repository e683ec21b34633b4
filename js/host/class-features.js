// Babel's plugins for class fields and private members tell each other, through the file, which of them are on. Each
// refuses a class with a member that none of them handles. Expo's preset runs some of them in Node, inside plugins of its
// own, so they have to hear of the native ones.
"use strict";

/** Under each key, a file has a set of {@link BITS}. */
const KEYS = {
  on: "@babel/plugin-class-features/featuresKey",
  loose: "@babel/plugin-class-features/looseKey",
  givesWay:
    "@babel/plugin-class-features/looseLowPriorityKey/#__internal__@babel/preset-env__please-overwrite-loose-instead-of-throwing",
};

/** @type {Record<string, number>} */
const BITS = {
  "transform-class-properties": 1 << 1,
  "transform-private-methods": 1 << 2,
  "transform-private-property-in-object": 1 << 4,
  "transform-class-static-block": 1 << 5,
};

/**
 * What the native transforms of these steps would have put in a file.
 * @param {import("../config/plans.js").Step[]} steps
 */
function classFeaturesOf(steps) {
  /** @type {Map<string, number>} */
  const features = new Map();
  for (const { transforms, item } of steps) {
    const bits = transforms.reduce((all, name) => all | (BITS[name] ?? 0), 0);
    const mode = item.name === "@babel/preset-env" ? [KEYS.givesWay] : item.options?.loose ? [KEYS.loose] : [];
    for (const key of bits === 0 ? [] : [KEYS.on, ...mode]) features.set(key, bits | (features.get(key) ?? 0));
  }
  return features;
}

module.exports = { classFeaturesOf };
