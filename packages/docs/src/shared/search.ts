import { anchorOf } from "./addresses";
import { fieldPaths } from "./field-paths";
import type { SearchIndex } from "./pages";

export interface SearchEntry {
  sort: "kind" | "symbol" | "field" | "module" | "manual";
  label: string;
  /** What tells it from others of the same label. */
  context: string;
  href: string;
}

interface Candidate extends SearchEntry {
  /** In lower case: the entry's own name, and its whole dotted path. */
  name: string;
  path: string;
  /** A kind's plural and its initials. */
  aliases?: (string | undefined)[];
  /** Decides between equally good matches; the lowest wins. */
  cost: number;
}

/** Keeps a densely recursive API from stalling the browser. The shallowest paths are kept. */
const MAX_PATHS_PER_KIND = 5000;
const SORT_COST = { kind: 0, module: 150, symbol: 200, field: 100, manual: 400 };

/** Prepares an edition's index, and returns the function that answers a query, the best first. */
export function createSearch(index: SearchIndex): (query: string, limit?: number) => SearchEntry[] {
  const candidates = [...candidatesOf(index)];
  return (query, limit = 40) => {
    const words = query
      .toLowerCase()
      .replace(/\[[\d*]*\]/g, "")
      .split(/[\s.]+/)
      .filter(Boolean);
    if (words.length === 0) return [];
    const dotted = words.join(".");
    const found: [number, Candidate][] = [];
    for (const candidate of candidates) {
      const tier = tierOf(candidate, words, dotted);
      if (tier === undefined) continue;
      const spelled = candidate.label === query.trim() ? 0 : 50;
      found.push([tier * 1000 + spelled + SORT_COST[candidate.sort] + candidate.cost, candidate]);
    }
    return found
      .sort(([a], [b]) => a - b)
      .slice(0, limit)
      .map(([, { sort, label, context, href }]) => ({ sort, label, context, href }));
  };
}

function tierOf(
  { name, path, aliases }: Candidate,
  words: string[],
  dotted: string,
): number | undefined {
  const last = words.at(-1) as string;
  if (aliases?.includes(dotted)) return 0;
  if (!path.includes(last)) return undefined;
  if (path.endsWith(`.${dotted}`)) return 0;
  if (!words.every((word) => path.includes(word))) return undefined;
  if (name === last || name === words.join("")) return 1;
  if (name.startsWith(last)) return 2;
  if (name.includes(last)) return 3;
  // The fields below a match are no matches themselves.
  return words.some((word) => name.includes(word)) ? 4 : undefined;
}

function* candidatesOf(index: SearchIndex): Iterable<Candidate> {
  for (const [rank, { kind, plural, apiVersion, href, type }] of index.kinds.entries()) {
    const wanted = rank / index.kinds.length;
    const initials = kind.replace(/[^A-Z]/g, "").toLowerCase();
    yield {
      ...candidate({ sort: "kind", label: kind, context: apiVersion, href }, apiVersion, wanted),
      aliases: [plural, initials.length > 1 ? initials : undefined],
    };
    for (const { path } of fieldPaths(type, (each) => index.types[each], MAX_PATHS_PER_KIND)) {
      const label = path.join(".");
      const name = (path.at(-1) as string).toLowerCase();
      yield {
        sort: "field",
        label,
        context: `${kind} ${apiVersion}`,
        href: `${href}#${anchorOf(path)}`,
        name,
        path: `.${kind}.${label}`.toLowerCase(),
        cost: path.length * 10 + wanted * 15 + label.length / 100,
      };
    }
  }
  for (const { name, href, symbols } of index.modules) {
    yield candidate({ sort: "module", label: name, context: "", href }, "", name.length / 10);
    for (const label of symbols) {
      const entry = { label, context: name, href: `${href}#${encodeURIComponent(label)}` };
      yield candidate({ sort: "symbol", ...entry }, name, label.length + name.length / 100);
    }
  }
  for (const { label, page, href } of index.articles) {
    yield candidate({ sort: "manual", label, context: page, href }, page, page === label ? 0 : 1);
  }
}

function candidate(entry: SearchEntry, scope: string, cost: number): Candidate {
  const name = entry.label.toLowerCase();
  return { ...entry, name, path: `.${scope.toLowerCase()}.${name.replaceAll(" ", ".")}`, cost };
}
