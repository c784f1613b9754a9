/** The addresses that both the build and the browser work out. */

/** The anchor of a field: its path with dots, and any dot inside a name escaped. */
export function anchorOf(path: readonly string[]): string {
  return path.map((name) => encodeURIComponent(name).replaceAll(".", "%2E")).join(".");
}

/**
 * The field path in a URL's fragment, which may be spelt as in a message: `containers[0].image` or
 * `labels["a.io/b"]`. Anchors that are no field's have a colon, and give none.
 */
export function pathOf(hash: string): string[] {
  const anchor = hash
    .replace(/^#/, "")
    .replace(/\[(?:"|%22)(.*?)(?:"|%22)\]/g, (_, key) => `.${anchorOf([decoded(key)])}`);
  if (anchor.includes(":")) return [];
  return withoutIndexes(anchor).split(".").filter(Boolean).map(decoded);
}

/** A path without the `[0]`, `[*]` or `[]` after its lists, and the `["key"]` after its maps. */
export function withoutIndexes(path: string): string {
  return path.replace(/\[(?:[\d*]*|"[^"]*")(?:\]|$)/g, "");
}

/** Undoes percent-encoding, and leaves malformed text as it is. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A version as one safe segment of a path. */
export function segmentOf(version: string): string {
  return version.replace(/[^\w.-]|^\.|\.$/g, "-");
}

export function searchIndexHref(editionHref: string): string {
  return `${editionHref}search.json`;
}

/** The editor's schemas for one group version, such as `apps/v1`. */
export function schemaHref(editionHref: string, module: string): string {
  return `${editionHref}${module}/schema.json`;
}

/** Where `--serve` says what has changed. With a page's address as its query, it gives that page. */
export function previewHref(base: string): string {
  return `${base}preview.json`;
}

/** The folder of the editor's code. */
export function editorHref(base: string): string {
  return `${base}assets/editor/`;
}

export function featuredKindHref(editionHref: string): string {
  return `${editionHref}featured.json`;
}

export function kindDirectoryHref(base: string): string {
  return `${base}kinds.json`;
}

export function comparisonHref(toEditionHref: string, fromVersion: string): string {
  return `${toEditionHref}since/${segmentOf(fromVersion)}.json`;
}

/** A comparison is a file, and all pairs of hundreds of versions would be too many. */
const FULLY_COMPARED = 24;

/** Whether the site has the comparison of two of a project's versions. */
export function isCompared<Edition>(editions: Edition[], a: Edition, b: Edition): boolean {
  const ages = [a, b].map((each) => editions.length - 1 - editions.indexOf(each));
  const [newer, older] = [Math.min(...ages), Math.max(...ages)];
  return older < FULLY_COMPARED || newer === 0 || older - newer <= 1;
}

export const KUBERNETES = "kubernetes";

export function compareHref(base: string, api: string, from: string, to: string): string {
  const query = new URLSearchParams({ ...(api === KUBERNETES ? {} : { api }), from, to });
  return `${base}compare/?${query}`;
}

/** The names of the files that a Markdown page can show. */
export const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
