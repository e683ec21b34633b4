// What a page keeps through a reload, Back and Forward. Unlike the address, it has every document, and is written at once.
import type { Draft, State } from "./address.ts";

export interface Memory {
  state: State;
  /** By the keys of their documents. */
  drafts: Record<string, Draft | undefined>;
}

/** Each entry of the history has its own, so a link that is opened in the same tab overwrites nothing. */
const KEY: string = history.state ?? `shinar-${crypto.randomUUID()}`;
history.replaceState(KEY, "");

export function recall(): Memory | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Tells whether the browser had room for it. */
export function remember(memory: Memory) {
  try {
    // If the new one does not fit, the old one must not hide what the address has.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(memory));
    return true;
  } catch {
    return false;
  }
}
