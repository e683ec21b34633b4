/** What a checked variable holds until its declaration has run. */
function _temporalUndefined() {}
