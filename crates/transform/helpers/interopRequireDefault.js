// runtime: 7.0.0
/** @param {any} exported */
function _interopRequireDefault(exported) {
  return exported && exported.__esModule ? exported : { "default": exported };
}
