import { isAscii } from "node:buffer";
import { InputError } from "../../input-error.js";
import { groupOfCrd, Inputs } from "../inputs.js";

const VERSIONS = "\n  versions:\n";
/** A longer start of a file holds other documents, and is not worth parsing twice. */
const MAX_HEAD_BYTES = 2 ** 14;
/** A line that is not indented enough to be certain to belong to `versions`. */
const OUTER_LINE = /\n(?! {3}| {2}- |\n|$)/;
/** What else ends a line in YAML. */
const OTHER_LINE_BREAKS = ["\x85", "\u2028", "\u2029"];

/**
 * The group of a file that is one CRD and ends with its `spec.versions`, as controller-gen writes
 * them. The versions are nearly all of the file and are not parsed, so a fault in them is not found.
 */
export function skimGroup(content: Uint8Array, file: string): string | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const start = bytes.subarray(0, MAX_HEAD_BYTES).indexOf(VERSIONS);
  if (start < 0 || bytes.includes("\r")) return undefined;
  if (!isAscii(bytes) && OTHER_LINE_BREAKS.some((each) => bytes.includes(each))) return undefined;
  const end = start + VERSIONS.length;
  if (OUTER_LINE.test(bytes.toString("latin1", end - 1))) return undefined;

  const head = new Inputs();
  try {
    head.parse(bytes.subarray(0, end), file, {});
  } catch (error) {
    // The whole text may be right, or else has a better message.
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const [crd] = head.crds;
  const group = crd && head.count === 1 ? groupOfCrd(crd) : undefined;
  // A group of several lines could go on in the rest.
  return group?.includes("versions:") ? undefined : group;
}
