import { net } from "../node-modules.js";
import { ConnectError } from "./errors.js";

/** A URL's host as sockets take it, without the brackets of an IPv6 address. */
export const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, "");
export const portOf = (url: URL) =>
  Number(url.port || ({ "https:": 443, "http:": 80 }[url.protocol] ?? 1080));

const variable = (name: string) => process.env[name] || process.env[name.toLowerCase()] || "";

/** The proxy for a URL: the given one, or else the environment's, by the rules that kubectl has. */
export function proxyFor(url: URL, given?: string): URL | undefined {
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const text = given ?? variable(name);
  if (!text || (!given && isExempt(url))) return undefined;
  const address = text.includes("://") ? text : `http://${text}`;
  if (URL.canParse(address) && /^(https?|socks5h?):/i.test(address)) return new URL(address);
  const file = given ? "proxy-url" : name;
  throw new ConnectError("a proxy is an http, https or socks5 URL", { file });
}

function isExempt(url: URL): boolean {
  const host = hostOf(url);
  const entries = [
    "127.0.0.0/8",
    "::1",
    ...variable("NO_PROXY")
      .toLowerCase()
      .split(/[,\s]+/),
  ];
  return host === "localhost" || entries.some((entry) => matches(entry, host, portOf(url)));
}

/** An entry is `*`, a range of addresses, or an address or a domain with an optional port. */
function matches(entry: string, host: string, port: number): boolean {
  if (entry === "*") return true;
  const [, bracketed, plain, onlyPort] = /^(?:\[(.*)\]|([^:]*))(?::(\d+))?$/.exec(entry) ?? [];
  if (onlyPort && Number(onlyPort) !== port) return false;
  const [name = "", bits] = (bracketed ?? plain ?? entry).split("/");
  if (!net.isIP(name)) {
    // With a leading dot, it stands for the subdomains only.
    const domain = name.replace(/^\*\./, ".");
    return !!domain && (host === domain || host.endsWith(domain.replace(/^\.?/, ".")));
  }
  const [family, width] = net.isIP(name) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  if (net.isIP(host) !== net.isIP(name) || !/^\d+$/.test(bits ?? "0") || Number(bits) > width)
    return false;
  const range = new net.BlockList();
  range.addSubnet(name, Number(bits ?? width), family);
  return range.check(host, family);
}
