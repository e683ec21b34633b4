/**
 * @param {Function} Class
 * @param {any} object
 * @param {unknown} value
 * @param {{ _: unknown }} field
 */
function _setStaticPrivateField(Class, object, value, field) {
  _assertClassBrand(Class, object);
  return (field._ = value);
}
