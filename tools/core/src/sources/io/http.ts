import { STATUS_CODES } from "node:http";
import {
  ConnectError,
  followRedirects,
  Pool,
  type Reply,
  Silence,
} from "@kindsmith/runtime/internal-http";
import { InputError } from "../../input-error.js";
import { displayUrl } from "./address.js";
import { readStream } from "./files.js";
import { MAX_BYTES, requestTimeout, tooLarge } from "./limits.js";

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was closed before the answer was complete",
  EPIPE: "the connection was closed before the request was sent",
  ENOTFOUND: "its host name is unknown",
  EAI_AGAIN: "its host name could not be looked up",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
  ETIMEDOUT: "the connection timed out",
  EPROTO: "it does not speak TLS",
};

/** The bytes at a URL, after any redirects. */
export async function download(address: string): Promise<Uint8Array> {
  const file = displayUrl(address);
  if (!URL.canParse(address)) throw new InputError("this is not a valid URL", { file });
  if (!/^https?:/i.test(address)) {
    throw new InputError("only http and https URLs can be read", { file });
  }
  // Asked for as it is, a gzipped file is not packed a second time.
  const options = { timeout: requestTimeout() * 1000, headers: { "Accept-Encoding": "identity" } };
  const pool = new Pool();
  try {
    const reply = await followRedirects(new URL(address), "GET", (url) => pool.send(url, options));
    if (reply.status === 200) return await bytesOf(reply, file);
    const Failure = reply.status === 404 ? NotFound : InputError;
    throw new Failure(`the server answered ${describeStatus(reply.status)}`, { file });
  } catch (error) {
    throw asInputError(error, file);
  } finally {
    pool.close();
  }
}

/** The server says that there is nothing at a URL. */
export class NotFound extends InputError {}

/** A whole body, still gzipped if the server chose so. */
export function bytesOf(reply: Reply, file: string): Promise<Uint8Array> {
  if (Number(reply.headers["content-length"]) > MAX_BYTES) throw tooLarge(file);
  return readStream(reply.chunks, file);
}

/** Says why signing in or asking for `file` failed. */
export function asInputError(error: unknown, file: string): InputError {
  if (error instanceof InputError) return error;
  if (error instanceof ConnectError) return new InputError(error.reason, error.place);
  return new InputError(`cannot reach the server: ${causeOf(error as Error)}`, { file });
}

function causeOf(error: NodeJS.ErrnoException): string {
  if (error instanceof Silence) return `no answer for ${requestTimeout()} s`;
  const { code = "", message } = error;
  if (/^ERR_SSL_.*ALERT/.test(code)) return `it refused the TLS handshake (${code})`;
  if (/CERT|SIGNATURE/.test(code)) return `its certificate is not trusted (${message})`;
  return CAUSES[code] ?? (message || code);
}

/** Such as `404 Not Found`. */
export function describeStatus(status: number): string {
  return `${status} ${STATUS_CODES[status] ?? ""}`.trim();
}
