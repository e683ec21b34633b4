// The presets and Fast Refresh are built into shinar. Only `name-buttons.js` runs as JavaScript.
module.exports = {
  presets: ["@babel/preset-env", ["@babel/preset-react", { runtime: "automatic" }], "@babel/preset-typescript"],
  plugins: ["./name-buttons.js"],
  env: { development: { plugins: ["react-refresh/babel"] } },
};
