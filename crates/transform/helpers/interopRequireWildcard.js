// runtime: 7.14.0
/**
 * A namespace for a module that may be CommonJS. A file gets the same one each time it asks.
 * @param {any} exported
 * @param {boolean} [likeNode] Whether to ignore `__esModule`.
 */
function _interopRequireWildcard(exported, likeNode) {
  if (!likeNode && exported && exported.__esModule) return exported;
  var namespace = Object.create(null);
  namespace["default"] = exported;
  if (Object(exported) !== exported) return namespace;
  /** @type {any} */
  var self = _interopRequireWildcard;
  var made = typeof WeakMap === "function" && (self.made || (self.made = new WeakMap()));
  if (made && made.has(exported)) return made.get(exported);
  Object.keys(exported).forEach(function (key) {
    if (key === "default") return;
    /** @type {any} */
    var property = Object.getOwnPropertyDescriptor(exported, key);
    if (property.get || property.set) Object.defineProperty(namespace, key, property);
    else namespace[key] = exported[key];
  });
  if (made) made.set(exported, namespace);
  return namespace;
}
