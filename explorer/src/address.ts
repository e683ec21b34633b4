// The state of the page, kept in the fragment of its address, which a browser sends to no server.
import { DOCUMENTS, JSX_RUNTIMES, MAX_TEXT_BYTES, MODULES, PARTS, PRESETS, VIEWS, VUE_MODES } from "./protocol.ts";
import type { Adjustments, DocumentId, Part, ViewId, VueMode } from "./protocol.ts";

export interface State {
  document: DocumentId;
  view: ViewId;
  step: string;
  part: Part;
  adjustments: Adjustments;
  vue: VueMode[];
}

/** An edited text. */
export interface Draft {
  text: string;
  /** It is from a link, and the user has not yet let plugins see it. */
  isForeign: boolean;
}

export interface Link {
  state: State;
  text?: string;
  /** The name of the file that the text is an edit of. Older links do not say. */
  file?: string;
  problem?: string;
}

const FORMAT = "deflate-raw";

export async function readAddress(hasFile: boolean): Promise<Link> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const all = <T extends string>(key: string, choices: readonly T[]) =>
    choices.filter((choice) => fields.getAll(key).includes(choice));
  const one = <T extends string>(key: string, choices: readonly T[]) => all(key, choices).at(0);
  const state: State = {
    document: one("document", DOCUMENTS.slice(hasFile ? 0 : 1)) ?? (hasFile ? "file" : "tsx"),
    view: one("view", VIEWS) ?? "steps",
    step: fields.get("step") ?? "",
    part: one("part", PARTS) ?? "module",
    adjustments: {
      targets: fields.get("targets") || undefined,
      add: all("add", PRESETS),
      omit: fields.getAll("omit"),
      modules: one("modules", MODULES),
      jsx: one("jsx", JSX_RUNTIMES),
    },
    vue: all("vue", VUE_MODES),
  };
  const code = fields.get("code");
  if (code === null) return { state };
  try {
    return { state, text: await unpack(code), file: fields.get("file") ?? undefined };
  } catch {
    return { state, problem: "The code in the address is cut off or too large, so it was not loaded." };
  }
}

let latest = 0;

export async function writeAddress({ state: { adjustments, part, ...state }, text, file }: Link) {
  const turn = ++latest;
  const code = text === undefined ? undefined : await pack(text);
  if (turn !== latest) return;
  const values = { ...state, part: part === "module" ? undefined : part, ...adjustments, file: code && file, code };
  const pairs = Object.entries(values).flatMap(([key, value]) => [value || []].flat().map((item) => [key, item]));
  history.replaceState(history.state, "", `#${new URLSearchParams(pairs)}`);
}

async function pack(text: string) {
  const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream(FORMAT))).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(code: string) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (character) =>
    character.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform: (chunk, stream) => ((size += chunk.length) > MAX_TEXT_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream(FORMAT)).pipeThrough(limit),
  ).text();
}
