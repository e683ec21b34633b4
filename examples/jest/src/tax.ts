export const taxRate = (): number => 0.25;
