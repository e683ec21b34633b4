import { priceOf } from "./prices";
import { taxRate } from "./tax";

export function total(items: string[]): number {
  return items.reduce((sum, item) => sum + priceOf(item), 0) * (1 + taxRate());
}
