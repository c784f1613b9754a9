import { InputError } from "../../input-error.js";
import { readBytes } from "./files.js";
import { parseJsonDocuments } from "./json.js";
import { Node } from "./node.js";
import { decodeText } from "./text.js";

/** Reads a file that must hold one JSON object, with no key given twice. */
export function readJsonObject(file: string): Node {
  const [document, other] = parseJsonDocuments(decodeText(readBytes(file), file), file);
  if (!document || other) throw new InputError("expected one JSON object", { file });
  for (const { path, line, column } of document.duplicates) {
    throw new InputError(`${path.at(-1)} is given twice`, { file, line, column });
  }
  const node = new Node(document.value, { file, locate: document.locate });
  node.object();
  return node;
}
