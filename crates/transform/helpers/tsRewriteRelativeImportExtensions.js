// runtime: 7.27.0
/**
 * @param {unknown} path
 * @param {boolean} [keepsJsx]
 */
function _tsRewriteRelativeImportExtensions(path, keepsJsx) {
  if (typeof path !== "string" || !/^\.\.?\//.test(path) || /\.d(\.[^./]+)?\.[cm]?ts$/.test(path)) return path;
  return path.replace(/\.tsx$/, keepsJsx ? ".jsx" : ".js").replace(/\.([cm]?)ts$/, ".$1js");
}
