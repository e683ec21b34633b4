export function priceOf(item: string): number {
  throw new Error(`There is no server to ask about ${item}.`);
}
