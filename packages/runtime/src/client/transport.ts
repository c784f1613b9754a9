/// <reference types="node" />
import {
  type Call,
  Connection,
  joinSignals,
  type Reply,
  type SignIn,
  textOf,
} from "../internal-http.js";
import { parseJson, stringifyJson } from "../v1.js";
import { ApiError, statusOf } from "./errors.js";
import { currentFence } from "./fence.js";
import type { ClientOptions } from "./options.js";

export interface Request extends Pick<Call, "signal" | "timeout" | "bodyTimeout" | "isFinal"> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  contentType?: string;
}

const DEFAULT_RETRIES = 10;
/** The server gives up on a request after a minute, and its answer says more than ours would. */
const DEFAULT_TIMEOUT = 70_000;

/** Sends JSON to a cluster, and turns its refusals into errors. */
export class Transport {
  readonly retries: number;
  readonly timeout: number;
  readonly #connection: Connection;

  constructor(
    signIn: SignIn,
    readonly options: ClientOptions,
  ) {
    const { retries = DEFAULT_RETRIES } = options;
    const timeout = (options.timeout ?? DEFAULT_TIMEOUT) || Infinity;
    [this.retries, this.timeout] = [retries, timeout];
    const patience = { retries, uninvitedRetries: 0, timeout, signInTimeout: timeout };
    this.#connection = new Connection(signIn, patience);
  }

  /** The JSON that the server answers with. */
  async json(request: Request): Promise<unknown> {
    return parseAnswer(await this.text(request), request);
  }

  async text(request: Request): Promise<string> {
    const { signal, release } = joinSignals([request.signal, currentFence()]);
    return this.#send({ ...request, signal }, "gzip", textOf).finally(release);
  }

  /**
   * The body of a long answer, as it arrives. Leaving the loop over it closes the connection.
   *
   * @param onOpen is called once the server has accepted the request
   */
  async *stream(request: Request, onOpen?: () => void): AsyncGenerator<Buffer, void> {
    const { signal, release } = joinSignals([request.signal, currentFence()]);
    try {
      const { chunks } = await this.#send({ ...request, signal }, "identity", async (all) => all);
      onOpen?.();
      yield* chunks;
    } finally {
      release();
    }
  }

  async #send<T>(request: Request, encoding: string, read: (reply: Reply) => Promise<T>) {
    const { path, query = {}, body: value, contentType = "application/json", ...rest } = request;
    const search = new URLSearchParams();
    for (const [name, given] of Object.entries(query)) {
      if (given !== undefined) search.set(name, String(given));
    }
    const body = value === undefined ? undefined : stringifyJson(value);
    const headers = {
      Accept: "application/json",
      "Accept-Encoding": encoding,
      ...(body && { "Content-Type": contentType }),
    };
    const call = { ...rest, path: search.size > 0 ? `${path}?${search}` : path, headers, body };
    const answer = await this.#connection.request(call, read);
    for (const warning of answer.warnings) this.options.onWarning?.(warning);
    if ("value" in answer) return answer.value;
    throw new ApiError(statusOf(answer.status, answer.text, path), describe(request));
  }
}

export const describe = ({ method, path }: Request) => `${method} ${path}`;

export function parseAnswer(text: string, request: Request): unknown {
  try {
    return parseJson(text);
  } catch {
    // The parser's message would quote the text, which may hold a secret.
    throw new Error(`the server's answer is not JSON (${describe(request)})`);
  }
}
