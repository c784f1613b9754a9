import { compact } from "../../model/compact.js";
import { displayUrl } from "../io/address.js";
import type { OpenContext, Part } from "../opened.js";
import { checksumOf, readCached, writeCached } from "./cache.js";
import type { Pin } from "./lock.js";

/** What the lock holds of a query, which may have a token, and yet may be all that tells two URLs apart. */
export function checksumOfQuery(url: string): string | undefined {
  const query = /\?[^#]*/.exec(url)?.[0];
  return query && checksumOf(query);
}

/** A URL's content as the lock has it, or the URL itself where it is not to be pinned. */
export async function pinnedUrl(url: string, context: OpenContext): Promise<Part> {
  const { lock } = context;
  const label = displayUrl(url);
  const source = compact({ url: label, query: checksumOfQuery(url) });
  if (!lock.has(source) && !(lock.file && (context.pinUrls || lock.refresh))) return url;

  const fetch = async () => {
    context.onProgress?.(`Downloading ${label}`);
    return (await import("../io/http.js")).download(url);
  };
  const pins = await lock.pinsOf(source, async () => [{ checksum: writeCached(await fetch()) }]);
  const { checksum } = pins[0] as Pin;
  return {
    label,
    async read() {
      const cached = readCached(checksum);
      const bytes = cached ?? (await fetch());
      if (cached || writeCached(bytes) === checksum) return [{ name: label, bytes }];
      throw lock.mismatch(label, "the content has changed since it was pinned");
    },
  };
}
