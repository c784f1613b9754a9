import { withoutUrlSecrets } from "./sources/io/address.js";

/** Where in the user's input something is. */
export interface Place {
  /** A path, a URL, or a label such as `standard input`. */
  file: string;
  line?: number;
  column?: number;
  /** The path of a value inside the document. */
  path?: string;
}

/**
 * A fault in what the user gave: wrong usage, or input that cannot be read. The command prints
 * its message without a stack trace and exits with status 2. No URL in it has a password or a query.
 */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly place: Place | undefined;

  constructor(cause: string, place?: Place) {
    super(withoutUrlSecrets(place ? `${formatPlace(place)}: ${cause}` : cause));
    this.place = place && { ...place, file: withoutUrlSecrets(place.file) };
  }
}

/** `file:line:column: at path`, with the parts that are known. */
export function formatPlace({ file, line, column, path }: Place): string {
  const position = [file, line, column].filter((part) => part !== undefined).join(":");
  return path ? `${position}: at ${path}` : position;
}
