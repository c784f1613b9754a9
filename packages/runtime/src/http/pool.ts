import type { Agent, IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import type { Socket } from "node:net";
import { http, https, tls } from "../node-modules.js";
import { environmentAuthorities } from "./authorities.js";
import { Silence } from "./errors.js";
import { hostOf, proxyFor } from "./proxy-choice.js";
import { onAbort, startTimer } from "./signals.js";
import { openTunnel, proxyHeaders } from "./tunnel.js";

/** One request. Its `agent`, if it has one, stands in for the pool and the proxy. */
export interface Exchange extends Omit<RequestOptions, "headers" | "timeout"> {
  headers?: OutgoingHttpHeaders;
  body?: string;
  /** In place of the environment's. */
  proxy?: string;
  /** The milliseconds that connecting and answering may take, together. */
  timeout: number;
  /** The milliseconds to wait for each part of the body. The default is `timeout`. */
  bodyTimeout?: number;
}

export interface Reply {
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** The body, as it arrives. Leaving the loop over it closes the connection. */
  chunks: AsyncIterable<Buffer>;
  /** Closes the connection of a body that will not be read. */
  discard(): void;
}

/** Idle connections are closed well before a server would do so under a new request. */
const KEPT = { keepAlive: true, timeout: 20_000 };

/** What a request tells its agent, to have a new connection led through a proxy. */
type Tunnelled = RequestOptions & { tunnel?: () => Promise<Socket> };

/** Sends requests, directly or through a proxy, and keeps their connections for the next ones. */
export class Pool {
  readonly #agents = new Map<string, Agent>();
  #authorities: { list: string[] | undefined } | undefined;

  /** Resolves once the server has sent its headers, whatever their status. */
  send(url: URL, exchange: Exchange): Promise<Reply> {
    const { body, proxy: _, timeout, bodyTimeout = timeout, signal, ...settings } = exchange;
    signal?.throwIfAborted();
    const proxy = exchange.agent ? undefined : proxyFor(url, exchange.proxy);
    const secure = url.protocol === "https:";
    const asksProxy = !secure && proxy?.protocol.startsWith("http") ? proxy : undefined;
    const connecting = new AbortController();
    const options: Tunnelled = {
      ...settings,
      ...(secure && this.#trust(url, exchange)),
      ...(asksProxy && { path: url.origin + url.pathname + url.search }),
      agent: exchange.agent ?? this.#agent(secure, proxy),
      headers: {
        "User-Agent": "kindsmith",
        ...(body && { "Content-Length": Buffer.byteLength(body) }),
        ...(asksProxy && proxyHeaders(asksProxy)),
        ...exchange.headers,
      },
      tunnel: proxy && (() => openTunnel(proxy, url, settings as object, connecting.signal)),
    };

    return new Promise((resolve, reject) => {
      let response: IncomingMessage | undefined;
      const request = (secure ? https : http).request(url, options);
      const fail = (error: unknown) => {
        // What stalled or broke this connection has probably done the same to the idle ones.
        if (!response || error instanceof Silence) this.#closeIdle();
        settle();
        reject(error);
        connecting.abort(error);
        (response ?? request).destroy(error as Error);
      };
      const silent = (milliseconds: number) => () => {
        const what = `${exchange.method ?? "GET"} ${url.pathname}`;
        fail(new Silence(`the server was silent for ${milliseconds} ms (${what})`));
      };
      // A socket's own timeout does not cover the wait for a proxy, and runs twice in a handshake.
      const timer = startTimer(silent(timeout), timeout);
      const release = onAbort(signal, fail);
      const settle = () => {
        clearTimeout(timer);
        release();
      };
      request.on("error", (error) => (response ? undefined : fail(error)));
      request.on("response", (answer) => {
        response = answer;
        clearTimeout(timer);
        // The loop over the body gets its error, but may not have started yet.
        answer.on("error", () => {}).on("close", settle);
        resolve({
          url,
          status: answer.statusCode ?? 0,
          headers: answer.headers,
          chunks: guarded(answer, bodyTimeout, silent(bodyTimeout)),
          discard: () => answer.destroy(),
        });
      });
      request.end(body);
    });
  }

  close(): void {
    for (const agent of this.#agents.values()) agent.destroy();
  }

  #closeIdle(): void {
    for (const { freeSockets } of this.#agents.values()) {
      for (const socket of Object.values(freeSockets).flat()) socket?.destroy();
    }
  }

  #trust(url: URL, { ca, servername, checkServerIdentity: own }: Exchange): RequestOptions {
    if (!ca) this.#authorities ??= { list: environmentAuthorities() };
    // Through a proxy, Node would check an IP address's certificate against another name.
    const name = servername || hostOf(url);
    return {
      ca: ca ?? this.#authorities?.list,
      // As in Go, a trusted certificate need not be a root.
      allowPartialTrustChain: true,
      checkServerIdentity: own ?? ((_, certificate) => tls.checkServerIdentity(name, certificate)),
    };
  }

  #agent(secure: boolean, proxy: URL | undefined): Agent {
    const key = `${secure} ${proxy}`;
    const known = this.#agents.get(key);
    if (known) return known;
    const agent = new (secure ? https : http).Agent(KEPT);
    if (proxy) leadThroughTunnels(agent, secure);
    this.#agents.set(key, agent);
    return agent;
  }
}

function leadThroughTunnels(agent: Agent, secure: boolean): void {
  const shakeHands = Reflect.get(agent, "createConnection").bind(agent);
  const createConnection = (
    options: Tunnelled,
    done: (error: unknown, socket?: unknown) => void,
  ) => {
    options
      .tunnel?.()
      .then((socket) => (secure ? shakeHands({ ...options, socket } as Tunnelled) : socket))
      .then((socket) => done(null, socket), done);
  };
  Object.assign(agent, { createConnection });
}

/** Only the time spent waiting for the server counts, and not that which the reader takes. */
async function* guarded(body: AsyncIterable<Buffer>, timeout: number, onSilence: () => void) {
  let waiting = true;
  const timer = startTimer(() => waiting && onSilence(), timeout).unref();
  try {
    for await (const chunk of body) {
      waiting = false;
      yield chunk;
      waiting = true;
      timer.refresh();
    }
  } finally {
    clearTimeout(timer);
  }
}
