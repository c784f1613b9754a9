import { InputError } from "../../input-error.js";

const MIB = 2 ** 20;

/** How many bytes one file, download or answer may hold, before and after it is unpacked. */
export const MAX_BYTES = 128 * MIB;
/** How deep JSON values may nest. The YAML reader has the same limit. */
export const MAX_DEPTH = 500;

export function tooLarge(file: string): InputError {
  return new InputError(`is larger than the limit of ${MAX_BYTES / MIB} MiB`, { file });
}

/** How long a server may stay silent: `KINDSMITH_TIMEOUT` seconds, or 30. */
export function requestTimeout(): number {
  const text = process.env.KINDSMITH_TIMEOUT || "30";
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InputError(`KINDSMITH_TIMEOUT takes seconds, up to 86400, not ${JSON.stringify(text)}`);
}
