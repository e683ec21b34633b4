// FILE and the samples. Each keeps its edits, cursor and history while another is open.
import type { EditorState } from "@codemirror/state";
import js from "../samples/js.txt";
import tsx from "../samples/tsx.txt";
import vue from "../samples/vue.txt";
import type { Language } from "./code/common.ts";
import type { DocumentId } from "./protocol.ts";

export interface Document {
  label: string;
  language: Language;
  original: string;
  state?: EditorState;
  /** Its text is from a link, and the user has not yet let plugins see it. */
  isForeign?: boolean;
}

/** As the editor will have it. */
export const normalize = (text: string) => text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");

const languageOf = (name: string): Language =>
  /\.[cm]?ts$/i.test(name) ? "ts" : /\.tsx$/i.test(name) ? "tsx" : name.endsWith(".vue") ? "vue" : "js";

export function documentsWith(file: { name: string; text: string } | null) {
  const documents = new Map<DocumentId, Document>();
  if (file)
    documents.set("file", {
      label: file.name.replace(/.*[\\/]/, ""),
      language: languageOf(file.name),
      original: normalize(file.text),
    });
  return documents
    .set("js", { label: file ? "JS" : "sample.js", language: "js", original: js })
    .set("tsx", { label: file ? "TSX" : "sample.tsx", language: "tsx", original: tsx })
    .set("vue", { label: file ? "Vue" : "Sample.vue", language: "vue", original: vue });
}
