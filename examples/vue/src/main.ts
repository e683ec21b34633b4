import { createApp, createSSRApp } from "vue";
import App from "./App.vue";

const root = document.querySelector("#app")!;
// What a server has rendered is hydrated.
(root.hasChildNodes() ? createSSRApp : createApp)(App).mount(root);
