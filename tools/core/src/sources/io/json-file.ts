import { InputError } from "../../input-error.js";
import { readBytes } from "./files.js";
import { parseJsonDocuments } from "./json.js";
import { Node } from "./node.js";
import { checkMerged, decodeText } from "./text.js";

/** Reads a file that must hold one JSON object, with no key given twice. */
export function readJsonObject(file: string): Node {
  return parseJsonObject(readBytes(file), file);
}

export function parseJsonObject(bytes: Uint8Array, file: string): Node {
  const text = decodeText(bytes, file);
  checkMerged(text, file);
  const [document, other] = parseJsonDocuments(text, file);
  if (!document || other) throw new InputError("expected one JSON object", { file });
  for (const { path, line, column } of document.duplicates) {
    throw new InputError(`${path.at(-1)} is given twice`, { file, line, column });
  }
  const node = new Node(document.value, { file, locate: document.locate });
  node.object();
  return node;
}
