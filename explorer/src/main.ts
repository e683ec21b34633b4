// Starts the page. See docs/explorer.md.
import { readAddress } from "./address.ts";
import { FILE_KEY, documentsWith, languageOf } from "./documents.ts";
import { byId } from "./dom.ts";
import { type Memory, recall } from "./memory.ts";
import { Page } from "./page.ts";
import { open, revision } from "./protocol.ts";
import { warn } from "./status.ts";

/** How often the page asks whether its results are out of date. */
const POLL_MS = 500;

// On a narrow screen, the controls are behind this button.
const toggle = byId("options");
toggle.onclick = () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true"));
// The page's own changes to its address raise no event.
addEventListener("hashchange", () => location.reload());

let known = await revision();
const file = await open().catch(({ message }: Error) => void warn(message));
const documents = documentsWith(file ?? null);
const memory = recall() ?? (await followLink());
if (!documents.has(memory.state.document)) memory.state.document = "tsx";
const absent = Object.keys(memory.drafts).find((key) => key.startsWith(FILE_KEY) && key !== documents.get("file")?.key);
if (absent) warn(`This tab keeps your edits to ${absent.slice(FILE_KEY.length)} until you explore that file again.`);
if (file) document.title = `${file.name} · ${document.title}`;
const page = new Page(documents, memory.state, memory.drafts);
void followDisk();

async function followLink(): Promise<Memory> {
  const { state, text, file: name, problem } = await readAddress(Boolean(file));
  if (problem) warn(problem);
  if (text === undefined) return { state, drafts: {} };
  if (name && name !== file?.name) {
    const language = languageOf(name);
    state.document = language === "ts" ? "tsx" : language;
    warn(`The link has the text of ${name}, which is not the file being explored, so it is in place of a sample.`);
  }
  return { state, drafts: { [documents.get(state.document)?.key ?? ""]: { text, isForeign: true } } };
}

async function followDisk() {
  for (;;) {
    await new Promise((done) => setTimeout(done, POLL_MS));
    const current = await revision();
    if (current === known) continue;
    known = current;
    const saved = current === null ? undefined : await open().catch(({ message }: Error) => void warn(message));
    if (saved !== undefined && saved?.name !== file?.name) return location.reload();
    page.update(saved?.text);
  }
}
