import vue from "@vitejs/plugin-vue";
import shinar from "shinar/vite";
import compiler from "shinar/vue";

export default { plugins: [vue({ compiler }), shinar()] };
