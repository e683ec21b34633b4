const path = require("node:path");
const ReactRefreshPlugin = require("@pmmmwh/react-refresh-webpack-plugin");

module.exports = (_, { mode }) => ({
  entry: "./src/main.tsx",
  output: { path: path.join(__dirname, "public", "dist"), publicPath: "/dist/" },
  devtool: "source-map",
  resolve: { extensions: [".tsx", ".ts", ".js"] },
  module: {
    rules: [{ test: /\.[jt]sx?$/, exclude: /node_modules/, loader: "shinar/loader", options: { cacheDirectory: true } }],
  },
  plugins: mode === "development" ? [new ReactRefreshPlugin()] : [],
});
