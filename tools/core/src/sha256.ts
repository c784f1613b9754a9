import { hash } from "node:crypto";

/** A SHA-256 digest in hexadecimal. */
export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}
