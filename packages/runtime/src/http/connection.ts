import { backoff, LONGEST_RETRY_DELAY, pause } from "./backoff.js";
import { isConnectionLost, Silence } from "./errors.js";
import { type Exchange, Pool, type Reply } from "./pool.js";
import { accessFor, followRedirects } from "./redirects.js";
import { joinSignals } from "./signals.js";

const { isAscii } = process.getBuiltinModule("node:buffer");

/** Where a cluster is, and what gets one request in. */
export interface Access {
  server: string;
  settings: Partial<Exchange>;
  /** Forgets credentials that the server refused. Absent if there are no others to be had. */
  renew?: () => void;
}

/** Is asked before each request, because tokens and certificates change. */
export type SignIn = (signal: AbortSignal) => Promise<Access>;

export interface Call extends Pick<Exchange, "headers" | "body" | "bodyTimeout" | "signal"> {
  method: string;
  /** With its query. */
  path: string;
  /** In place of the connection's. */
  timeout?: number;
  /** Recognizes a 429 that is the server's answer, and no sign that it is busy. */
  isFinal?: (text: string) => boolean;
}

/** An answer other than a success. */
export interface Refusal {
  status: number;
  text: string;
}

export interface Patience {
  /** The milliseconds of silence after which a request fails. */
  timeout: number;
  /** The milliseconds that signing in may take. */
  signInTimeout: number;
  /** How often to ask again after a 429, a 5xx with `Retry-After` or a read's lost connection. */
  retries: number;
  /** How often after a 5xx without `Retry-After`, whose server may be down for good. */
  uninvitedRetries: number;
}

const LONGEST_RETRY_AFTER = 60_000;
/** The server may quote a whole object several times. */
const LONGEST_REFUSAL = 16 * 2 ** 20;

/** Sends signed requests to one cluster, and repeats those that are safe to repeat. */
export class Connection {
  readonly #pool = new Pool();

  constructor(
    private readonly signIn: SignIn,
    private readonly patience: Patience,
  ) {}

  /** @param read takes a success. If the connection is lost under it, a read starts again. */
  async request<T>(
    call: Call,
    read: (reply: Reply) => Promise<T>,
  ): Promise<({ value: T } | Refusal) & { warnings: string[] }> {
    const { retries, uninvitedRetries } = this.patience;
    for (let failures = 0; ; failures++) {
      let delay = backoff(failures, LONGEST_RETRY_DELAY);
      try {
        const reply = await this.#sendSigned(call);
        const { status, headers } = reply;
        const warnings = warningsIn(headers.warning ?? "");
        if (status >= 200 && status < 300) return { value: await read(reply), warnings };
        const text = await textOf(reply, LONGEST_REFUSAL);
        const asked = Number(headers["retry-after"]) * 1000;
        const allowed = status === 429 || asked >= 0 ? retries : uninvitedRetries;
        const busy = (status === 429 || status >= 500) && !call.isFinal?.(text);
        if (!busy || failures >= allowed) return { status, text, warnings };
        if (asked >= 0) delay = Math.min(Math.max(asked, backoff(0)), LONGEST_RETRY_AFTER);
      } catch (error) {
        call.signal?.throwIfAborted();
        // A write may have been carried out before its connection was lost.
        if (call.method !== "GET" || !isConnectionLost(error) || failures >= retries) throw error;
      }
      await pause(delay, call.signal);
    }
  }

  close(): void {
    this.#pool.close();
  }

  /** A request that was refused with 401 has had no effect, so even a write can be repeated. */
  async #sendSigned(call: Call, renewed = false): Promise<Reply> {
    const { path, isFinal: _, timeout = this.patience.timeout, ...exchange } = call;
    const { server, settings, renew } = await this.#access(call.signal);
    const first = new URL(server.replace(/\/+$/, "") + path);
    const reply = await followRedirects(first, call.method, (url) => {
      const allowed = accessFor(url, first, settings);
      const headers = { ...exchange.headers, ...allowed.headers };
      return this.#pool.send(url, { ...allowed, ...exchange, headers, timeout });
    });
    if (reply.status !== 401 || !renew || renewed) return reply;
    reply.discard();
    renew();
    return this.#sendSigned(call, true);
  }

  async #access(signal: AbortSignal | undefined): Promise<Access> {
    signal?.throwIfAborted();
    const milliseconds = this.patience.signInTimeout;
    const error = () => new Silence(`signing in took more than ${milliseconds} ms`);
    const limit = joinSignals([signal], { milliseconds, error });
    try {
      return await this.signIn(limit.signal);
    } finally {
      limit.release();
    }
  }
}

/** A whole body as text, up to about `limit` bytes of it. */
export async function textOf({ headers, chunks }: Reply, limit = Infinity): Promise<string> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of headers["content-encoding"] === "gzip" ? unzipped(chunks) : chunks) {
    parts.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  const bytes = Buffer.concat(parts);
  // ASCII reads the same as Latin-1, and Node keeps a long Latin-1 text outside of the heap.
  return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
}

function unzipped(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const gunzip = process.getBuiltinModule("node:zlib").createGunzip();
  // An error of the pipeline also ends its last stream, and so reaches the reader.
  return process.getBuiltinModule("node:stream").pipeline(chunks, gunzip, () => {});
}

/** Node joins repeated headers with commas. Each is a code, a sender and a text in quotes. */
function warningsIn(header: string): string[] {
  return [...header.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)].map(([, text = ""]) =>
    text.replace(/\\(.)/g, "$1"),
  );
}
