import { parse } from "react-docgen";
import { report } from "./kit.mjs";

const source = `
  import React from "react";
  interface Props { /** How large it is. */ size?: "small" | "large"; onClick(event: Event): void }
  /** A button. */
  export default function Button({ size = "small" }: Props) { return <button className={size} />; }`;
report(parse(source, { filename: "Button.tsx" }));
