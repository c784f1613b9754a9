import type { Agent } from "node:http";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { SocksProxyAgent } from "socks-proxy-agent";
import { InputError } from "../../input-error.js";
import { displayUrl } from "./address.js";
import { defaultAuthorities } from "./authorities.js";

/** A cluster's TLS settings, which kubectl uses for its proxy too. */
export type ProxyTls = Pick<
  ConnectionOptions,
  "ca" | "cert" | "key" | "rejectUnauthorized" | "servername"
>;

/** An agent that reaches servers through a proxy, with TLS if they are `secure`. */
export function proxyAgent(proxy: string, secure: boolean, tls: ProxyTls): Agent {
  if (!URL.canParse(proxy) || !/^(https?|socks5h?):/i.test(proxy)) {
    throw new InputError("a proxy is an http, https or socks5 URL", { file: displayUrl(proxy) });
  }
  const options = { keepAlive: true, ...(/^https:/i.test(proxy) ? tlsOptions(tls) : {}) };
  // kubectl leaves it to a SOCKS proxy to look the host name up.
  if (/^socks/i.test(proxy))
    return new SocksProxyAgent(proxy.replace(/^\w+:/, "socks5h:"), options);
  return secure ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy, options);
}

/** The proxy's certificate may come from the cluster's authority, or from one of the usual ones. */
function tlsOptions({ ca = [], cert, key, rejectUnauthorized = true, servername }: ProxyTls) {
  return {
    ca: [...[ca].flat(), ...defaultAuthorities()],
    cert,
    key,
    rejectUnauthorized,
    allowPartialTrustChain: true,
    checkServerIdentity: (host, certificate) =>
      checkServerIdentity(host, certificate) &&
      checkServerIdentity(servername ?? host, certificate),
  } satisfies ConnectionOptions;
}
