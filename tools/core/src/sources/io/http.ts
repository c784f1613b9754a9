import http from "node:http";
import https from "node:https";
import { checkServerIdentity } from "node:tls";
import { getProxyForUrl } from "proxy-from-env";
import { InputError } from "../../input-error.js";
import { displayUrl } from "./address.js";
import { environmentAuthorities } from "./authorities.js";
import { readStream } from "./files.js";
import { MAX_BYTES, tooLarge } from "./limits.js";
import type { ProxyTls } from "./proxy.js";

export const MAX_REDIRECTS = 10;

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

/** A connection that broke after it was made, so that asking again may help. */
export class ConnectionLost extends InputError {}

export interface HttpAnswer {
  status: number;
  headers: http.IncomingHttpHeaders;
  /** Gzipped if the server chose so. */
  bytes: Uint8Array;
}

/** How long a server may stay silent: `KINDSMITH_TIMEOUT` seconds, or 30. */
export function requestTimeout(): number {
  const text = process.env.KINDSMITH_TIMEOUT || "30";
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InputError(`KINDSMITH_TIMEOUT takes seconds, up to 86400, not ${JSON.stringify(text)}`);
}

/**
 * The agent for a URL: through `proxy`, or else through the one that the environment names.
 *
 * @param tls how to connect to a proxy that itself speaks TLS
 */
export async function agentFor(url: URL, proxy?: string, tls: ProxyTls = {}): Promise<http.Agent> {
  // As in kubectl, the environment's proxy is not for this machine.
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  const through = proxy ?? (local ? "" : getProxyForUrl(url.href));
  const secure = url.protocol === "https:";
  if (through) return (await import("./proxy.js")).proxyAgent(through, secure, tls);
  return new (secure ? https : http).Agent({ keepAlive: true });
}

/** One GET. Any answer is returned; no answer is an `InputError` that says why. */
export async function httpGet(url: URL, options: https.RequestOptions): Promise<HttpAnswer> {
  const file = displayUrl(url.href);
  const seconds = requestTimeout();
  const headers = { "user-agent": "kindsmith", "accept-encoding": "gzip", ...options.headers };
  // Through a proxy, Node would check an IP address's certificate against the name localhost.
  const name = options.servername ?? url.hostname.replace(/^\[|\]$/g, "");
  const settings: https.RequestOptions = {
    ...options,
    headers,
    ca: options.ca ?? (url.protocol === "https:" ? environmentAuthorities() : undefined),
    // As in Go, a trusted certificate need not be a root.
    allowPartialTrustChain: true,
    checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
  };
  let request: http.ClientRequest | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<HttpAnswer>((resolve, reject) => {
      // A socket's own timeout does not cover the wait for a proxy.
      timer = setTimeout(() => reject(new Error(`no answer for ${seconds} s`)), seconds * 1000);
      const client = url.protocol === "https:" ? https : http;
      request = client.get(url, settings, (response) => {
        if (Number(response.headers["content-length"]) > MAX_BYTES) return reject(tooLarge(file));
        const { statusCode: status = 0 } = response;
        const chunks = onEach(response, () => timer?.refresh());
        readStream(chunks, file).then(
          (bytes) => resolve({ status, headers: response.headers, bytes }),
          reject,
        );
      });
      request.on("error", reject);
    });
  } catch (error) {
    request?.destroy();
    if (error instanceof InputError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    const lost = code === "ECONNRESET" || code === "EPIPE";
    throw new (lost ? ConnectionLost : InputError)(
      `cannot reach the server: ${causeOf(error as Error)}`,
      { file },
    );
  } finally {
    clearTimeout(timer);
  }
}

async function* onEach<T>(items: AsyncIterable<T>, notify: () => void): AsyncIterable<T> {
  for await (const item of items) {
    notify();
    yield item;
  }
}

function causeOf({ code = "", message }: NodeJS.ErrnoException): string {
  if (/^ERR_SSL_.*ALERT/.test(code)) return `it refused the TLS handshake (${code})`;
  if (/CERT|SIGNATURE/.test(code)) return `its certificate is not trusted (${message})`;
  return CAUSES[code] ?? (message || code);
}

/** Where an answer redirects to, if it does. Fails for an address that must not be followed. */
export function redirectOf({ status, headers }: HttpAnswer, from: URL): URL | undefined {
  if (status < 300 || status >= 400 || !headers.location) return undefined;
  const fail = (cause: string): never => {
    throw new InputError(cause, { file: displayUrl(from.href) });
  };
  const url = parseHttpUrl(headers.location, from, fail);
  if (from.protocol === "https:" && url.protocol === "http:") {
    fail(`it redirects to ${displayUrl(url.href)}, which is not encrypted`);
  }
  return url;
}

function parseHttpUrl(text: string, base: URL | undefined, fail: (cause: string) => never): URL {
  if (!URL.canParse(text, base?.href)) fail("this is not a valid URL");
  const url = new URL(text, base);
  return /^https?:$/.test(url.protocol) ? url : fail("only http and https URLs can be read");
}

/** The bytes at a URL, after any redirects. */
export async function download(address: string): Promise<Uint8Array> {
  const fail = (cause: string): never => {
    throw new InputError(cause, { file: displayUrl(address) });
  };
  let url = parseHttpUrl(address, undefined, fail);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const agent = await agentFor(url);
    // Asked for as it is, a gzipped file is not packed a second time.
    const options = { agent, headers: { "accept-encoding": "identity" } };
    const answer = await httpGet(url, options).finally(() => agent.destroy());
    if (answer.status === 200) return answer.bytes;
    url = redirectOf(answer, url) ?? fail(`the server answered ${describeStatus(answer.status)}`);
  }
  return fail(`it redirects more than ${MAX_REDIRECTS} times`);
}

/** Such as `404 Not Found`. */
export function describeStatus(status: number): string {
  return `${status} ${http.STATUS_CODES[status] ?? ""}`.trim();
}
