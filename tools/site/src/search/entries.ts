import { anchorOf } from "../shared/addresses";
import type { KindDirectory, SearchIndex } from "../shared/pages";

/** One thing that can be found. A field that many kinds repeat is one subject with many places. */
export interface Subject {
  sort: "kind" | "symbol" | "field" | "module" | "manual";
  /** Its own name, as it is spelt. */
  name: string;
  text: string;
  aliases?: string[];
  /** Whether it is a map, so that a path may go on with any key. */
  isMap?: boolean;
  /** The version that has it, if the reader's does not. */
  elsewhere?: string;
  /** The most wanted first. */
  places: Place[];
}

export interface Place {
  label: string;
  /** What tells it from others of the same label. */
  context: string;
  href: string;
  kind?: string;
  /** In lower case, the whole dotted path that ends in the subject's name. */
  path: string;
  /** Decides between equally good matches; the lowest wins. */
  cost: number;
}

/** The kinds of the whole site, and what to call the edition at an address. */
export interface OtherKinds {
  directory: KindDirectory;
  titleOf(editionHref: string): string;
  /** The index of each other project's newest version, by that version's address. */
  projects?: Map<string, SearchIndex>;
}

/** Keeps a densely recursive API from stalling the browser. The shallowest paths are kept. */
const MAX_PATHS_PER_KIND = 5000;
const COST = { step: 10, seldomWanted: 25, field: 100, module: 150, symbol: 200, manual: 400 };

export function subjectsOf(index: SearchIndex, others?: OtherKinds): Subject[] {
  return [
    ...kindsOf(index),
    ...fieldsOf(index),
    ...fieldsElsewhere(index),
    ...(others ? kindsElsewhere(index, others) : []),
    ...[...(others?.projects ?? [])].flatMap(([href, other]) =>
      fieldsOf(other).map((field) => ({ ...field, elsewhere: others?.titleOf(href) })),
    ),
    ...index.modules.flatMap(({ name, href, symbols }) => [
      single("module", name, "", href, COST.module + name.length / 10),
      ...symbols.map((symbol) => {
        const cost = COST.symbol + symbol.length + name.length / 100;
        return single("symbol", symbol, name, `${href}#${encodeURIComponent(symbol)}`, cost);
      }),
    ]),
    ...index.articles.map(({ label, page, href, text = "" }) => ({
      ...single("manual", label, page, href, COST.manual + (page === label ? 0 : 1)),
      text,
    })),
  ];
}

function single(sort: Subject["sort"], name: string, context: string, href: string, cost: number) {
  const path = `.${context}.${name.replaceAll(" ", ".")}`.toLowerCase();
  return { sort, name, text: "", places: [{ label: name, context, href, path, cost }] };
}

function kindsOf({ kinds, texts }: SearchIndex): Subject[] {
  return kinds.map(({ kind, aliases, apiVersion, href, text }, rank) => ({
    ...single("kind", kind, apiVersion, href, rank / kinds.length),
    text: texts[text] ?? "",
    aliases,
  }));
}

function kindsElsewhere(index: SearchIndex, { directory, titleOf }: OtherKinds): Subject[] {
  const keyOf = (each: { kind: string; apiVersion: string }) =>
    `${each.kind} ${each.apiVersion.replace(/[^/]*$/, "")}`;
  const seen = new Set(index.kinds.map(keyOf));
  return directory.kinds.flatMap((entry) => {
    if (seen.has(keyOf(entry))) return [];
    seen.add(keyOf(entry));
    const { kind, apiVersion, aliases, path, editions } = entry;
    const newest = editions.at(-1) as string;
    const subject = single("kind", kind, apiVersion, newest + path, 1);
    return [{ ...subject, aliases, elsewhere: titleOf(newest) }];
  });
}

function fieldPlace(kind: string, context: string, names: string[], href: string, cost: number) {
  const label = names.join(".");
  return {
    label,
    context,
    href,
    kind,
    path: `.${kind}.${label}`.toLowerCase(),
    cost: COST.field + cost + names.length * COST.step + label.length / 100,
  };
}

/** Fields with the same name and description are one subject, as CRDs have no shared types. */
function fieldsOf({ kinds, types, texts, brief }: SearchIndex): Subject[] {
  const subjects = new Map<string, Subject>();
  for (const [rank, { kind, apiVersion, href, type: root }] of kinds.entries()) {
    const context = `${kind} ${apiVersion}`;
    // The first few kinds are wanted far more often than all the rest.
    const queue = [{ above: [] as string[], trail: [root], cost: 5 * Math.log2(rank + 1) }];
    let count = 0;
    for (const { above, trail, cost: inherited } of queue) {
      if (count >= MAX_PATHS_PER_KIND) break;
      const holder = trail.at(-1) as number;
      for (const [name, type, text, traits] of types[holder] ?? []) {
        const names = [...above, name];
        const cost = inherited + (traits?.includes("s") ? COST.seldomWanted : 0);
        const key = text < 0 && !brief ? `in ${holder} ${name}` : `${text} ${name}`;
        const subject = subjects.get(key) ?? {
          sort: "field",
          name,
          text: texts[text] ?? "",
          isMap: traits?.includes("m"),
          places: [],
        };
        subjects.set(key, subject);
        subject.places.push(fieldPlace(kind, context, names, `${href}#${anchorOf(names)}`, cost));
        if (type >= 0 && !trail.includes(type)) {
          queue.push({ above: names, trail: [...trail, type], cost });
        }
        count++;
      }
    }
  }
  for (const { places } of subjects.values()) places.sort((a, b) => a.cost - b.cost);
  return [...subjects.values()];
}

function fieldsElsewhere({ elsewhere, texts }: SearchIndex): Subject[] {
  const subjects = new Map<string, Subject>();
  for (const { kind, path, version, href, text } of elsewhere) {
    const name = path.at(-1) as string;
    const key = text < 0 ? href : `${version} ${text} ${name}`;
    const subject = subjects.get(key) ?? {
      sort: "field",
      name,
      text: texts[text] ?? "",
      elsewhere: version,
      places: [],
    };
    subjects.set(key, subject);
    subject.places.push(fieldPlace(kind, kind, path, href, 0));
  }
  return [...subjects.values()];
}
