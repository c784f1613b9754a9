import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathOf } from "@kindsmith/site/shared/addresses";

const unescaped = (text) =>
  text
    .replace(/&#(x?)(\w+);/g, (_, hex, code) => String.fromCodePoint(parseInt(code, hex ? 16 : 10)))
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&");

function* hrefsIn(data) {
  if (typeof data?.href === "string") yield data.href;
  if (typeof data === "object" && data)
    for (const each of Object.values(data)) yield* hrefsIn(each);
}

/**
 * Follows every link in a built site's pages, comparisons and search indexes. A kind's page draws
 * its fields as they open, so an anchor there is looked up in the kind's search index.
 */
export function checkLinks(folder, base) {
  const anchors = new Map();
  const kinds = new Map();
  const links = new Map();
  for (const name of readdirSync(folder, { recursive: true })) {
    const from = base + name.replaceAll("\\", "/").replace(/index\.html$/, "");
    const add = (href) => links.set(href.startsWith("#") ? from + href : href, from);
    if (name.endsWith(".html")) {
      const html = readFileSync(join(folder, name), "utf8");
      const values = (pattern) => [...html.matchAll(pattern)].map(([, text]) => unescaped(text));
      anchors.set(from, new Set(values(/<\w[^<>]* id="([^"]*)"/g)));
      values(/<\w[^<>]* (?:href|src)="([^"]*)"/g).forEach(add);
    } else if (name.endsWith(".json")) {
      const data = JSON.parse(readFileSync(join(folder, name), "utf8"));
      for (const href of hrefsIn(data)) add(href);
      for (const { href, type, path, editions = [] } of data?.kinds ?? []) {
        if (href) kinds.set(href, { type, types: data.types });
        for (const edition of editions) add(edition + path);
      }
      for (const { href, symbols } of data?.modules ?? []) {
        for (const symbol of symbols) add(`${href}#${encodeURIComponent(symbol)}`);
      }
    }
  }

  const isField = (page, hash) => {
    let { type, types = [] } = kinds.get(page) ?? {};
    const path = pathOf(hash);
    for (const name of path) {
      const field = types[type]?.find(([each]) => each === name);
      if (!field) return false;
      type = field[1];
    }
    return path.length > 0;
  };
  const works = (href) => {
    const { pathname, hash } = new URL(href, "http://localhost");
    if (!href.startsWith(base)) return false;
    if (!pathname.endsWith("/")) return existsSync(join(folder, pathname.slice(base.length)));
    const ids = anchors.get(pathname);
    return ids && (!hash || ids.has(decodeURIComponent(hash.slice(1))) || isField(pathname, hash));
  };
  const internal = [...links].filter(([href]) => !/^(https?|mailto|data):/.test(href));
  const broken = internal.filter(([href]) => !works(href));
  return { checked: internal.length, broken: broken.map(([href, from]) => `${from} -> ${href}`) };
}
