// Starts the page. See docs/explorer.md.
import { readAddress } from "./address.ts";
import { documentsWith } from "./documents.ts";
import { byId, make } from "./dom.ts";
import { Page } from "./page.ts";
import { open } from "./protocol.ts";

const warn = (message: string) => byId("paused").before(make("p", { className: "warning", role: "alert" }, message));

// On a narrow screen, the controls are behind this button.
const toggle = byId("options");
toggle.onclick = () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true"));
// The page's own changes to its address raise no event.
addEventListener("hashchange", () => location.reload());

const file = await open().catch(({ message }: Error) => void warn(message));
const { state, draft, problem } = await readAddress(Boolean(file));
if (problem) warn(problem);
if (file) document.title = `${file.name} · ${document.title}`;
new Page(documentsWith(file ?? null), state, draft);
