/**
 * `#name in object`, where private names exist but that operator does not.
 * @param {any} object
 * @param {(object: any) => unknown} read Reads a field or method, and so runs none of the program's code.
 */
function _hasPrivateElement(object, read) {
  _checkInRHS(object);
  try {
    read(object);
    return true;
  } catch (error) {
    return false;
  }
}
