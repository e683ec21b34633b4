import { expect, jest, test } from "@jest/globals";
import { total } from "./cart";
import * as tax from "./tax";

jest.mock("./prices", () => ({ priceOf: () => 10 }));

test("adds tax to the prices", () => {
  expect(total(["tea", "cake"])).toBe(25);
});

test("asks for the rate", () => {
  jest.spyOn(tax, "taxRate").mockReturnValueOnce(0);
  expect(total(["tea"])).toBe(10);
});
