/** A SHA-256 digest in hexadecimal. */
export function sha256(content: string | Uint8Array): string {
  // Most runs need no digest, and this is the slowest of Node's modules that they would load.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex");
}
