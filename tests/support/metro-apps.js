// A small React Native app and a small Expo app, each with Reanimated, and how to bundle them.
"use strict";

const PACKAGES = {
  "@babel/core": "7.29.21",
  "@babel/runtime": "7.29.20",
  "@react-native/babel-preset": "0.89.1",
  "@react-native/jest-preset": "0.89.1",
  "@react-native/metro-config": "0.89.1",
  expo: "59.0.7",
  jest: "29.7.0",
  react: "19.3.0",
  "react-native": "0.89.1",
  "react-native-reanimated": "4.8.1",
  "react-native-worklets": "0.14.1",
  "react-test-renderer": "19.3.0",
};

const SOURCES = {
  "package.json": JSON.stringify({ name: "app", version: "1.0.0", main: "index.js", dependencies: PACKAGES }),
  "App.tsx": `import { Pressable } from "react-native";
import Animated, { useAnimatedStyle, useSharedValue, withSpring } from "react-native-reanimated";
import { Greeting } from "./Greeting";

type Props = { step?: number };

function clamp(value: number, limit: number) {
  "worklet";
  return Math.min(value, limit);
}

export default function App({ step = 20 }: Props) {
  const offset = useSharedValue(0);
  const style = useAnimatedStyle(() => ({ transform: [{ translateX: clamp(offset.value, 200) }] }));
  return (
    <Pressable testID="the button of the app" onPress={() => offset.set(withSpring(offset.value + step))}>
      <Animated.View style={style} />
      <Greeting name="you" />
    </Pressable>
  );
}
`,
  "Greeting.js": `// @flow
import { Platform, Text } from "react-native";

enum Mood { Calm, Loud }

export component Greeting(name: string) {
  const mood: Mood = Platform.OS === "android" ? Mood.Loud : Mood.Calm;
  return <Text testID="the greeting of the app">Hello {name}{mood === Mood.Loud ? "!" : "."}</Text>;
}
`,
};

/** The packages are behind a link, so Metro has to be told where they are. */
const metroConfig = (from) => `const config = require("${from}").getDefaultConfig(__dirname);
const modules = require("fs").realpathSync(__dirname + "/node_modules");
module.exports = {
  ...config,
  watchFolders: [modules],
  cacheStores: [],
  maxWorkers: 1,
  resolver: { ...config.resolver, nodeModulesPaths: [modules], useWatchman: false },
};`;

/** Each has its files, and gives the arguments of Node that write `bundle.js` and `bundle.map` for Android. */
const APPS = {
  "React Native": {
    files: {
      ...SOURCES,
      "index.js": `import { AppRegistry } from "react-native";\nimport App from "./App";\nAppRegistry.registerComponent("app", () => App);`,
      "babel.config.js": `module.exports = { presets: ["module:@react-native/babel-preset"], plugins: ["react-native-worklets/plugin"] };`,
      "metro.config.js": metroConfig("@react-native/metro-config"),
    },
    bundling: (isDevelopment) => [
      ...["node_modules/metro/src/cli.js", "build", "index.js", "--platform", "android", "--out", "bundle.js"],
      ...["--source-map", `--dev=${isDevelopment}`, "--minify=false"],
    ],
  },
  Expo: {
    files: {
      ...SOURCES,
      "index.js": `import { registerRootComponent } from "expo";\nimport App from "./App";\nregisterRootComponent(App);`,
      "babel.config.js": `module.exports = (api) => (api.cache(true), { presets: ["babel-preset-expo"] });`,
      "metro.config.js": metroConfig("expo/metro-config"),
    },
    bundling: (isDevelopment) => [
      ...["node_modules/expo/bin/cli", "export:embed", "--entry-file", "index.js", "--platform", "android"],
      ...["--bundle-output", "bundle.js", "--sourcemap-output", "bundle.map", "--max-workers", "1"],
      ...["--dev", String(isDevelopment), "--minify", "false"],
    ],
  },
};

/** Expo would otherwise report to its servers. */
const OFFLINE = { EXPO_OFFLINE: "1", EXPO_NO_TELEMETRY: "1", CI: "1" };

module.exports = { APPS, OFFLINE, PACKAGES };
