/// <reference types="node" />
import { isAscii } from "node:buffer";
import http from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { backoff, LONGEST_RETRY_DELAY, pause } from "./backoff.js";
import { ApiError, isConnectionLost, statusOf } from "./errors.js";

/** The part of client-node's `KubeConfig` that the client uses. Versions 1.4 and 2 both have it. */
export interface KubeConfigLike {
  getCurrentCluster(): { readonly server: string } | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

export interface ClientOptions {
  /** The name under which the server records the fields that this program sets. `apply` needs one. */
  fieldManager?: string;
  /** What the server does with a field that it does not know. The default, `Strict`, refuses it. */
  fieldValidation?: "Strict" | "Warn" | "Ignore";
  /** How often a request is repeated after a 429, a lost connection or a conflict. The default is 10. */
  retries?: number;
  /** The milliseconds of silence after which a request other than a watch fails. The default is 70,000. */
  timeout?: number;
  /** Takes each warning that the server sends, such as that of a deprecated API. */
  onWarning?: (message: string) => void;
}

export interface Request {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  contentType?: string;
  signal?: AbortSignal | undefined;
}

const DEFAULT_RETRIES = 10;
/** The server gives up on a request after a minute, and its answer says more than ours would. */
const DEFAULT_TIMEOUT = 70_000;
const LONGEST_RETRY_AFTER = 60_000;
/** Idle connections are closed well before the server would do so under a new request. */
const POOLED = { keepAlive: true, timeout: 20_000 };

/** Sends requests to the server of a kubeconfig, and repeats those that are safe to repeat. */
export class Transport {
  readonly retries: number;
  readonly timeout: number;
  readonly #kubeConfig: KubeConfigLike;
  readonly #pools = new Map<unknown, http.Agent>([
    [http.Agent, new http.Agent(POOLED)],
    [https.Agent, new https.Agent(POOLED)],
  ]);

  constructor(
    kubeConfig: KubeConfigLike,
    readonly options: ClientOptions,
  ) {
    if (typeof kubeConfig?.applyToHTTPSOptions !== "function") {
      throw new TypeError("createClient takes a KubeConfig from @kubernetes/client-node");
    }
    this.#kubeConfig = kubeConfig;
    this.retries = options.retries ?? DEFAULT_RETRIES;
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT;
  }

  /** The JSON that the server answers with. */
  async json(request: Request): Promise<unknown> {
    for (let failures = 0; ; failures++) {
      try {
        const response = await this.#open(request, this.timeout, { "Accept-Encoding": "gzip" });
        return parse(await textOf(response), request);
      } catch (error) {
        request.signal?.throwIfAborted();
        // A write may have been carried out before its connection was lost.
        const repeatable = request.method === "GET" && isConnectionLost(error);
        if (!repeatable || failures >= this.retries) throw error;
        await pause(backoff(failures, LONGEST_RETRY_DELAY), request.signal);
      }
    }
  }

  /** The body of a long answer, as it arrives. Leaving the loop over it closes the connection. */
  stream(request: Request, timeout: number): Promise<AsyncIterable<Buffer>> {
    return this.#open(request, timeout, {});
  }

  async #open(request: Request, timeout: number, headers: http.OutgoingHttpHeaders) {
    for (let failures = 0; ; failures++) {
      const response = await this.#send(request, timeout, headers);
      for (const warning of response.headersDistinct.warning ?? []) {
        this.options.onWarning?.(warningText(warning));
      }
      const code = response.statusCode ?? 0;
      if (code >= 200 && code < 300) return response;
      const status = statusOf(code, await textOf(response), request.path);
      const asked = Number(response.headers["retry-after"]) * 1000;
      const busy = code === 429 || (code >= 500 && asked >= 0);
      if (!busy || failures >= this.retries) throw new ApiError(status, describe(request));
      const delay = Math.max(backoff(failures, LONGEST_RETRY_DELAY), asked || 0);
      await pause(Math.min(delay, LONGEST_RETRY_AFTER), request.signal);
    }
  }

  async #send(request: Request, timeout: number, moreHeaders: http.OutgoingHttpHeaders) {
    const { method, signal, contentType = "application/json" } = request;
    const cluster = this.#kubeConfig.getCurrentCluster();
    if (!cluster) {
      throw new Error("the KubeConfig has no current cluster; call loadFromDefault() on it first");
    }
    // Asking each time lets client-node renew tokens and certificates.
    const signIn: https.RequestOptions = { headers: {} };
    await this.#kubeConfig.applyToHTTPSOptions(signIn);
    signal?.throwIfAborted();

    const url = new URL(cluster.server.replace(/\/+$/, "") + request.path);
    for (const [name, value] of Object.entries(request.query ?? {})) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const body = request.body === undefined ? undefined : JSON.stringify(request.body);
    const options = {
      ...signIn,
      method,
      timeout,
      // client-node's plain agents shake hands anew for each request. Those for proxies are kept.
      agent: this.#pools.get(signIn.agent?.constructor) ?? signIn.agent,
      // As in Go, any certificate of the kubeconfig's authority is trusted, root or not.
      allowPartialTrustChain: signIn.ca !== undefined,
      headers: {
        Accept: "application/json",
        "User-Agent": "kindsmith",
        ...(body && { "Content-Type": contentType, "Content-Length": Buffer.byteLength(body) }),
        ...moreHeaders,
        ...(signIn.headers as http.OutgoingHttpHeaders),
      },
    };
    return new Promise<http.IncomingMessage>((resolve, reject) => {
      let response: http.IncomingMessage | undefined;
      const outgoing = (url.protocol === "http:" ? http : https).request(url, options, (answer) => {
        response = answer;
        resolve(answer);
      });
      const fail = (error: Error) => {
        reject(error);
        (response ?? outgoing).destroy(error);
      };
      const abort = () => fail(signal?.reason);
      signal?.addEventListener("abort", abort);
      outgoing.on("close", () => signal?.removeEventListener("abort", abort));
      outgoing.on("timeout", () => {
        const error = new Error(`the server was silent for ${timeout} ms (${describe(request)})`);
        fail(Object.assign(error, { code: "ETIMEDOUT" }));
      });
      outgoing.on("error", reject).end(body);
    });
  }
}

export const describe = ({ method, path }: Request) => `${method} ${path}`;

async function textOf(response: http.IncomingMessage): Promise<string> {
  const zipped = response.headers["content-encoding"] === "gzip";
  // An error of the pipeline also ends its last stream, and so is thrown here.
  const body: Readable = zipped ? pipeline(response, createGunzip(), () => {}) : response;
  const chunks: Buffer[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  // ASCII reads the same as Latin-1, and Node keeps a long Latin-1 text outside of the heap.
  return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
}

function parse(text: string, request: Request): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the text, which may hold a secret.
    throw new Error(`the server's answer is not JSON (${describe(request)})`);
  }
}

/** The text of a header such as `299 - "v1 Endpoints is deprecated"`. */
function warningText(header: string): string {
  return /^\d{3} \S+ "(.*)"$/.exec(header)?.[1]?.replace(/\\(.)/g, "$1") ?? header;
}
