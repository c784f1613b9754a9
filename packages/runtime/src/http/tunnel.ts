// Every program that uses a model installs the runtime, so it takes on no proxy libraries. Theirs
// also cannot be aborted while a proxy stalls.

import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import type { Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { http, net, tls } from "../node-modules.js";
import { defaultAuthorities } from "./authorities.js";
import { hostOf, portOf } from "./proxy-choice.js";
import { onAbort } from "./signals.js";

/**
 * A socket that leads through a proxy to a URL's server. For an `http:` URL and an HTTP proxy it
 * ends at the proxy, which is then asked for whole URLs.
 *
 * @param settings the cluster's, which kubectl uses for its proxy too
 */
export async function openTunnel(
  proxy: URL,
  url: URL,
  settings: ConnectionOptions,
  signal: AbortSignal,
): Promise<Socket> {
  const address = { host: hostOf(proxy), port: portOf(proxy) };
  const socket =
    proxy.protocol === "https:"
      ? tls.connect({ ...address, ...proxyTls(address.host, settings) })
      : net.connect(address);
  const release = onAbort(signal, () => socket.destroy());
  try {
    if (proxy.protocol.startsWith("socks")) await socksHandshake(socket, proxy, url, signal);
    else if (url.protocol === "https:") await httpHandshake(socket, proxy, url, signal);
    else await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    release();
  }
}

export function proxyHeaders(proxy: URL): OutgoingHttpHeaders {
  if (!proxy.username) return {};
  const login = Buffer.from(loginOf(proxy).join(":")).toString("base64");
  return { "Proxy-Authorization": `Basic ${login}` };
}

const loginOf = (proxy: URL) => [proxy.username, proxy.password].map(decodeURIComponent);

/** The proxy's certificate may come from the cluster's authority, or from one of the usual ones. */
function proxyTls(host: string, settings: ConnectionOptions): ConnectionOptions {
  const { ca = [], cert, key, rejectUnauthorized = true, servername } = settings;
  return {
    ca: [...[ca].flat(), ...defaultAuthorities()],
    cert,
    key,
    rejectUnauthorized,
    servername: net.isIP(host) ? undefined : host,
    allowPartialTrustChain: true,
    checkServerIdentity: (_, certificate) =>
      tls.checkServerIdentity(host, certificate) &&
      tls.checkServerIdentity(servername || host, certificate),
  };
}

async function httpHandshake(socket: Socket, proxy: URL, url: URL, signal: AbortSignal) {
  const path = `${url.hostname}:${portOf(url)}`;
  const headers = { Host: path, Connection: "keep-alive", ...proxyHeaders(proxy) };
  const request = http.request({
    method: "CONNECT",
    path,
    headers,
    createConnection: () => socket,
  });
  // An abort destroys the socket after `once` has stopped listening.
  request.on("error", () => {}).end();
  const [{ statusCode }] = await once(request, "connect", { signal });
  if (statusCode !== 200) throw refusal(proxy, `status ${statusCode}`, statusCode >= 500);
}

/** RFC 1928, with the password of RFC 1929. As in kubectl, the proxy looks the host name up. */
async function socksHandshake(socket: Socket, proxy: URL, url: URL, signal: AbortSignal) {
  const counted = (text: string) => [Buffer.byteLength(text), ...Buffer.from(text)];
  const read = async (length: number): Promise<Buffer> => {
    for (;;) {
      const bytes: Buffer | null = socket.read(length);
      if (bytes?.length === length) return bytes;
      if (bytes || ended) throw refusal(proxy, "a closed connection", true);
      await once(socket, "readable", { signal });
    }
  };
  const ask = (bytes: number[], length: number) => {
    socket.write(Buffer.from(bytes));
    return read(length);
  };
  let ended = false;
  socket.once("end", () => {
    ended = true;
    socket.emit("readable");
  });

  const [, method] = await ask(proxy.username ? [5, 2, 0, 2] : [5, 1, 0], 2);
  const failure =
    method === 2 ? (await ask([1, ...loginOf(proxy).flatMap(counted)], 2))[1] : method;
  if (failure !== 0) throw refusal(proxy, "a refusal of the login", false);
  const [host, port] = [hostOf(url), portOf(url)];
  const target = net.isIPv4(host) ? [1, ...host.split(".").map(Number)] : [3, ...counted(host)];
  const [, code, , type, first = 0] = await ask([5, 1, 0, ...target, port >> 8, port & 255], 5);
  if (code !== 0) throw refusal(proxy, `SOCKS error ${code}`, code !== 2);
  // The rest of the proxy's own address, and its port.
  await read((type === 1 ? 3 : type === 4 ? 15 : first) + 2);
}

function refusal(proxy: URL, answer: string, mayPass: boolean): Error {
  const error = new Error(`the proxy ${proxy.host} answered with ${answer}`);
  return Object.assign(error, { code: mayPass ? "EPROXYDOWN" : "EPROXY" });
}
