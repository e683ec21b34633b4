// Reads what `crates/bridge/src/packed.rs` writes. An object is made only when it is looked at, which few are.

type Shape = [key: string, value?: unknown][];
export type Packed = [value: unknown[], shapes: Shape[]];

const isObject = (value: unknown): value is unknown[] => Array.isArray(value) && typeof value.at(-1) === "number";

/** An object whose fields unpack as they are read. */
export function unpack<T>([values, shapes]: Packed): T {
  const read = (value: unknown): unknown =>
    isObject(value) ? unpack([value, shapes]) : Array.isArray(value) ? value.map(read) : value;
  const object: Record<string, unknown> = {};
  let next = 0;
  for (const [key, shared] of shapes[values.at(-1) as number]) {
    const value = shared === undefined ? values[next++] : shared;
    let known: unknown;
    if (Array.isArray(value))
      Object.defineProperty(object, key, { enumerable: true, get: () => (known ??= read(value)) });
    else object[key] = value;
  }
  return object as T;
}
