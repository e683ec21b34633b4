// What the page and the server say to each other. See `crates/shinar/src/bin/shinar/explore/protocol.rs`.

export const DOCUMENTS = ["file", "js", "tsx", "vue"] as const;
export const VIEWS = ["tokens", "ast", "scopes", "steps", "output"] as const;
/** Of a component: what Vue's compiler makes of it, that after the steps, and its styles. */
export const PARTS = ["module", "compiled", "css"] as const;
export const PRESETS = ["env", "react", "typescript", "flow"] as const;
export const MODULES = ["es", "commonjs", "amd", "umd", "systemjs"] as const;
export const JSX_RUNTIMES = ["automatic", "classic"] as const;
export const VUE_MODES = ["production", "ssr", "separate"] as const;
export const MAX_TEXT_BYTES = 4 << 20;

export type DocumentId = (typeof DOCUMENTS)[number];
export type ViewId = (typeof VIEWS)[number];
export type Part = (typeof PARTS)[number];
export type Preset = (typeof PRESETS)[number];
export type VueMode = (typeof VUE_MODES)[number];
/** A start and an end, in UTF-16 units. */
export type Range = [number, number];

/** Where the controls differ from the project's configuration. */
export interface Adjustments {
  targets?: string;
  add: Preset[];
  omit: string[];
  modules?: (typeof MODULES)[number];
  jsx?: (typeof JSX_RUNTIMES)[number];
}

export interface Request {
  document: DocumentId;
  text: string;
  view: ViewId;
  step: string;
  part: Part;
  adjustments: Adjustments & { native: boolean };
  vue: Partial<Record<VueMode, boolean>>;
  /** Whether a view of the source may come without waiting for the plugins in Node. */
  mayDefer: boolean;
}

/** The project's configuration, without adjustments. */
export interface Settings {
  files: string[];
  isDefault: boolean;
  compilesJsx: boolean;
  targets: string | null;
  items: { name: string; inNode: boolean }[];
  modules: (typeof MODULES)[number];
  jsx: (typeof JSX_RUNTIMES)[number];
}

export interface Fault {
  message: string;
  at: number | null;
}

export interface Reply {
  fault: Fault | null;
  settings: Settings | null;
  ms: number | null;
  /** Whether the plugins have not run, so that it is not known yet whether the file compiles. */
  isDeferred: boolean;
  /** Of the type that the view in the request takes. */
  view: unknown;
}

async function post(path: string, body: unknown) {
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server does not answer. Is `shinar explore` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Gives FILE as it is saved, and has the server load the configuration and its plugins afresh. */
export const open = (): Promise<{ name: string; text: string } | null> => post("/open", null);

/** Changes at a restart, and when a file that the results depend on is edited. It is null while the server is away. */
export const revision = (): Promise<string | null> => post("/revision", null).catch(() => null);

/** Whatever goes wrong is a fault of the reply. */
export const compile = (request: Request): Promise<Reply> =>
  post("/compile", { ...request, text: request.text.toWellFormed() }).catch(({ message }: Error) => ({
    fault: { message, at: null },
    settings: null,
    ms: null,
    isDeferred: false,
    view: null,
  }));
