// Spares Metro most of its full garbage collections. This file is loaded only if Metro is the caller.
//
// Metro allocates two buffers of 1 MB for each module, and V8 collects the whole heap whenever 64 MB of buffers have piled
// up. Minor collections free them too, but those are rare because shinar makes little garbage. With this flag,
// V8 counts buffers toward its usual limit for the heap instead.
"use strict";

/** Older versions lack the flag, and their young generation is small enough. V8 complains of a flag that it does not know. */
const NODES_WITH_FLAG = [24, 25, 26];

if (NODES_WITH_FLAG.includes(parseInt(process.versions.node))) {
  require("node:v8").setFlagsFromString("--external-memory-accounted-in-global-limit");
}
