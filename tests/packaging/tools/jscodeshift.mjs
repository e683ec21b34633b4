// It compiles a codemod with @babel/register.
import { command, read, report, write } from "./kit.mjs";

write({
  "codemod.ts": `
    import type { API, FileInfo } from "jscodeshift";
    export default ({ source }: FileInfo, api: API) => api?.jscodeshift(source).findVariableDeclarators("a").renameTo("b").toSource();`,
  "src/a.js": "const a = 1; use(a);",
});
const { output } = command("jscodeshift/bin/jscodeshift.js", ["--run-in-band", "-t", "codemod.ts", "src"], {
  BABEL_DISABLE_CACHE: "1",
});
report([/\d+ errors/.exec(output)?.[0] ?? output, read("src/a.js")]);
