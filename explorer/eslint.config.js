import js from "@eslint/js";
import typescript from "typescript-eslint";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["samples"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Source text must stay text." })),
      ],
    },
  },
];
