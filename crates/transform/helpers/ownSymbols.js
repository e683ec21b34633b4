/**
 * @param {object} object
 * @returns {any[]}
 */
function _ownSymbols(object) {
  return Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(object) : [];
}
