// An `import` of one of Node's modules evaluates each of its exports, even those that Node would load
// only on demand, such as `fs.ReadStream` and `tls.rootCertificates`. That slows every program's start.

export const fs: typeof import("node:fs") = process.getBuiltinModule("node:fs");
export const http: typeof import("node:http") = process.getBuiltinModule("node:http");
export const https: typeof import("node:https") = process.getBuiltinModule("node:https");
export const net: typeof import("node:net") = process.getBuiltinModule("node:net");
export const tls: typeof import("node:tls") = process.getBuiltinModule("node:tls");
