// runtime: 7.0.0
/** @param {object | undefined} self */
function _assertThisInitialized(self) {
  if (self === void 0) throw new ReferenceError("Cannot use this before super() is called");
  return self;
}
