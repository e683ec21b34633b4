import linker from "@angular/compiler-cli/linker/babel";
import { transformAsync, types } from "@babel/core";
import { report, require } from "./kit.mjs";

const source = `
  import * as i0 from "@angular/core";
  export class Hello {
    static ɵfac = i0.ɵɵngDeclareFactory({ minVersion: "12.0.0", version: "19.0.0", ngImport: i0, type: Hello, deps: [], target: i0.ɵɵFactoryTarget.Component });
    static ɵcmp = i0.ɵɵngDeclareComponent({ minVersion: "17.0.0", version: "19.0.0", type: Hello, isStandalone: true, selector: "x-hello",
      inputs: { name: "name" }, ngImport: i0, template: '<p (click)="go()">@if (name) { Hello {{ name }} }</p>', isInline: true });
  }`;
const { code } = await transformAsync(source, { filename: "hello.mjs", configFile: false, plugins: [linker] });
const tree = require("@babel/parser").parse(code, { sourceType: "module" });
report(require("@babel/generator").default(types.removePropertiesDeep(tree), { compact: true, comments: false }).code);
