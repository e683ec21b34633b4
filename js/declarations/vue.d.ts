// The API is Vue's, so the types are those of the project's Vue. docs/vue-sfc.md lists what is not supported.
import type * as dom from "@vue/compiler-dom";
import type * as sfc from "vue/compiler-sfc";

declare const compiler: typeof sfc & { parseTemplate: typeof dom.parse; compile: typeof dom.compile };

export = compiler;
