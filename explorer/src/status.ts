// What the page says about the last reply, around the view.
import type { Editor } from "./code/editor.ts";
import { byId, make, milliseconds } from "./dom.ts";
import type { Reply, Settings } from "./protocol.ts";

/** Replaces the last warning. Without a message, it only removes that. */
export function warn(message?: string) {
  document.querySelector("p.warning[role=alert]")?.remove();
  if (message) byId("paused").before(make("p", { className: "warning", role: "alert" }, message));
}

export function showOutcome(editor: Editor, { fault, ms, isDeferred }: Reply) {
  const [button, at] = [byId("fault"), fault?.at ?? null];
  editor.showFault(fault);
  button.hidden = !fault;
  button.replaceChildren(at === null ? "" : make("strong", {}, `${editor.placeOf(at)} `), fault?.message ?? "");
  button.onclick = () => at !== null && editor.select([at, at]);
  byId("announcement").textContent = button.textContent;
  const success = ms === null ? "No errors" : `Compiled in ${milliseconds(ms)}`;
  byId("time").textContent = fault ? "" : isDeferred ? "Compiling…" : success;
}

export function showOrigin({ files, isDefault }: Settings) {
  const origin = files.length > 0 ? files.join(", ") : "the command's flags";
  byId("origin").textContent = isDefault ? "No Babel config found, so the defaults apply" : `Configured by ${origin}`;
}
