// Makes a module that has been converted, as to CommonJS, look to plugins as it does in Babel.
"use strict";

/** @import { Changes } from "../tree/changes.js" */
/** @import { Mirror } from "../tree/mirror.js" */
/** @import { File } from "./file.js" */
/** @import { Unseen } from "./unseen.js" */

/** @param {any} statement */
const isLocalExport = (statement) => statement.type === "ExportNamedDeclaration" && !statement.source;

class ConvertedModule {
  /** The statements that the conversion has put at the top. @type {Set<unknown>} */
  header = new Set();

  /**
   * @param {File} file
   * @param {Mirror} mirror
   * @param {boolean} makesScripts
   */
  constructor(file, mirror, makesScripts) {
    this.file = file;
    this.mirror = mirror;
    this.becomesScript = makesScripts && file.ast.program.sourceType === "module";
  }

  /**
   * Call this when the objects have caught up with the conversion.
   * @param {any[]} former The statements that the program had before.
   * @param {Changes} changes
   * @param {Unseen} unseen
   */
  follow(former, changes, unseen) {
    const { file, mirror } = this;
    const { node: program } = file.path;
    // Metro adds no "use strict" to a script, and plugins add `require` calls to it in place of imports.
    mirror.isShownAsScript = this.becomesScript;
    if (this.becomesScript) mirror.changeAsNative([program], () => (program.sourceType = "script"));

    const gone = former.filter((statement) => statement && changes.isGone(statement));
    file.tree.scopes.formerExports.push(...gone.filter(isLocalExport));
    // A statement that takes the place of one like `export default a` has its position, and is visited in that place.
    const replaced = new Set(gone.filter(({ source }) => !source).map(({ start }) => start ?? -1));
    for (const statement of program.body) {
      if (!changes.isMade(statement) && !this.header.has(statement)) break;
      this.header.add(statement);
      if (changes.isMade(statement) && !replaced.has(statement.start)) unseen.last.add(statement);
    }
  }
}

module.exports = { ConvertedModule };
