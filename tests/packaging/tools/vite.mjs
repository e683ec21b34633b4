// @vitejs/plugin-react and @vitejs/plugin-vue-jsx, in the development server and in a build.
import react from "@vitejs/plugin-react";
import vueJsx from "@vitejs/plugin-vue-jsx";
import { renderToString } from "react-dom/server";
import { build, createServer } from "vite";
import { createSSRApp } from "vue";
import { renderToString as renderVue } from "vue/server-renderer";
import { report, require, write } from "./kit.mjs";

write({
  "react/App.tsx": `import { useState } from "react"; export default function App() { return <b>{useState<string>("WORD")[0]}</b>; }`,
  "vue/App.tsx": `
    import { defineComponent } from "vue";
    export default defineComponent({ setup: () => () => <i v-show={false} class={["a", { b: true }]}>{"WORD" as string}</i> });`,
});
const word = { visitor: { StringLiteral: ({ node }) => void (node.value = node.value.replace("WORD", "new")) } };
const results = {};
for (const [root, plugin, render] of [
  ["react", () => react({ babel: { plugins: [word] } }), (App) => renderToString(require("react").createElement(App))],
  ["vue", () => vueJsx({ babelPlugins: [word] }), (App) => renderVue(createSSRApp(App))],
]) {
  const config = () => ({ root, configFile: false, logLevel: "error", cacheDir: "cache", plugins: [plugin()] });
  const server = await createServer({
    ...config(),
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  });
  const { code } = await server.transformRequest("/App.tsx");
  const served = await render((await server.ssrLoadModule("/App.tsx")).default);
  await server.close();
  await build({ ...config(), build: { ssr: "App.tsx" } });
  const built = await render((await import(`./${root}/dist/App.mjs`)).default);
  results[root] = { served, built, reloads: code.match(/\$Refresh(Reg|Sig)\$\(|__VUE_HMR_RUNTIME__\.\w+/g) };
}
report(results);
