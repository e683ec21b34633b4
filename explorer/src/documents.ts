// FILE and the samples. Each keeps its edits, cursor and history while another is open.
import type { EditorState } from "@codemirror/state";
import js from "../samples/js.txt";
import tsx from "../samples/tsx.txt";
import vue from "../samples/vue.txt";
import type { Language } from "./code/common.ts";
import type { DocumentId } from "./protocol.ts";

export interface Document {
  /** Its draft is kept under this, so that one file's text never opens as another's. */
  key: string;
  label: string;
  /** The name of FILE. */
  file?: string;
  language: Language;
  original: string;
  state?: EditorState;
  /** Its text is from a link, and the user has not yet let plugins see it. */
  isForeign?: boolean;
}

/** As the editor will have it. */
export const normalize = (text: string) => text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");

export const FILE_KEY = "file:";

export const languageOf = (name: string): Exclude<Language, "css"> =>
  /\.[cm]?ts$/i.test(name) ? "ts" : /\.tsx$/i.test(name) ? "tsx" : name.endsWith(".vue") ? "vue" : "js";

export function documentsWith(file: { name: string; text: string } | null) {
  const documents = new Map<DocumentId, Document>();
  if (file)
    documents.set("file", {
      key: FILE_KEY + file.name,
      file: file.name,
      label: file.name.replace(/.*[\\/]/, ""),
      language: languageOf(file.name),
      original: normalize(file.text),
    });
  return documents
    .set("js", { key: "js", label: file ? "JS" : "sample.js", language: "js", original: js })
    .set("tsx", { key: "tsx", label: file ? "TSX" : "sample.tsx", language: "tsx", original: tsx })
    .set("vue", { key: "vue", label: file ? "Vue" : "Sample.vue", language: "vue", original: vue });
}
