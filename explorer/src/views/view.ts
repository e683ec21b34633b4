import type { Language } from "../code/common.ts";
import type { Range } from "../protocol.ts";

/** The text that a reply is about. */
export interface Source {
  text: string;
  language: Language;
  /** The view or the document has just been opened. */
  isNew: boolean;
}

/** One stage of compiling. */
export interface View<Data = unknown> {
  readonly element: HTMLElement;
  show(data: Data, source: Source): void;
  /** The editor's cursor is there. With `isTyping`, it is the text that has changed. */
  cursor?(at: number, isTyping: boolean): void;
  /** An error has left what it shows out of date, or no longer does. */
  freeze?(isStale: boolean): void;
  /** The pointer is there in the source. */
  hover?(at: number | null): void;
}

export const contains = ([start, end]: Range, at: number) => start <= at && at <= end;

/** The index of the last of `length` rising values that is at most `at`, or -1. */
export function lastAtMost(length: number, valueAt: (index: number) => number, at: number) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= at) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
