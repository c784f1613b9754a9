import { ConnectError, shownUrl } from "./errors.js";
import type { Exchange, Reply } from "./pool.js";

const MAX_REDIRECTS = 10;

/** The first reply that is no redirect to follow. A write follows only one that keeps its body. */
export async function followRedirects(
  first: URL,
  method: string,
  send: (url: URL) => Promise<Reply>,
): Promise<Reply> {
  const followed = method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await send(url);
    const { location } = reply.headers;
    if (!location || !followed.includes(reply.status)) return reply;
    reply.discard();
    url = destination(location, url);
  }
  const file = shownUrl(first);
  throw new ConnectError(`it redirects more than ${MAX_REDIRECTS} times`, { file });
}

function destination(location: string, from: URL): URL {
  const refuse = (reason: string) => new ConnectError(reason, { file: shownUrl(from) });
  if (!URL.canParse(location, from.href)) throw refuse("it redirects to no valid URL");
  const url = new URL(location, from);
  if (!/^https?:$/.test(url.protocol)) throw refuse("only http and https URLs can be read");
  if (from.protocol === "https:" && url.protocol === "http:") {
    throw refuse(`it redirects to ${shownUrl(url)}, which is not encrypted`);
  }
  return url;
}

/**
 * Credentials follow a redirect to the same host, and to any that the kubeconfig's own authority
 * vouches for. Other hosts are asked without them.
 */
export function accessFor(url: URL, server: URL, settings: Partial<Exchange>): Partial<Exchange> {
  const { ca, rejectUnauthorized, proxy } = settings;
  const isVouchedFor = url.protocol === "https:" && !!ca && rejectUnauthorized !== false;
  if (url.hostname === server.hostname || isVouchedFor) return settings;
  return { proxy, rejectUnauthorized: rejectUnauthorized ?? true };
}
