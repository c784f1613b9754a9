import { formatPlace, InputError } from "../input-error.js";
import { crdsOfXrd, isXrd } from "./crossplane/xrd.js";
import { displayUrl, isUrl } from "./io/address.js";
import { IGNORED_TEXT, parseDocuments } from "./io/documents.js";
import { listFiles, readBytes, readStandardInput, STANDARD_INPUT } from "./io/files.js";
import type { Node } from "./io/node.js";
import type { Observer } from "./observer.js";
import { isOpenApi } from "./openapi/read.js";
import type { FetchedFiles, SourceFile } from "./opened.js";
import { CARRIED_API } from "./package/recognize.js";
import { isSnapshot } from "./snapshot/snapshot.js";

const SORTS = ["snapshots", "openApi", "crds", "composites", "carried"] as const;

/** The documents that describe an API, by their sort. */
export class Inputs {
  readonly snapshots: Node[] = [];
  readonly openApi: Node[] = [];
  readonly crds: Node[] = [];
  /** The CRDs that Crossplane would make of the XRDs. */
  readonly composites: Node[] = [];
  /** The parts of an API that generated packages carry beside their CRDs. */
  readonly carried: Node[] = [];
  /** The kinds of the other objects, to say what was there when no API was. */
  readonly otherKinds = new Set<string>();
  files = 0;

  get count(): number {
    return SORTS.reduce((sum, sort) => sum + this[sort].length, 0);
  }

  /** The CRDs, with those of each XRD unless the CRD itself is there, as in a cluster's export. */
  get definitions(): Node[] {
    const nameOf = (crd: Node) => crd.get("metadata").get("name").value;
    const names = new Set(this.crds.map(nameOf));
    return [...this.crds, ...this.composites.filter((crd) => !names.has(nameOf(crd)))];
  }

  async read(source: string | FetchedFiles, observer: Observer): Promise<void> {
    const known = this.count;
    for await (const { name, bytes } of filesOf(source, observer))
      this.parse(bytes, name, observer);
    if (this.count === known) checkMayBeEmpty(source);
  }

  /** Adds all that another holds. */
  include(other: Inputs): void {
    for (const sort of SORTS) {
      for (const node of other[sort]) this[sort].push(node);
    }
    for (const kind of other.otherKinds) this.otherKinds.add(kind);
    this.files += other.files;
  }

  parse(bytes: Uint8Array, file: string, observer: Observer): void {
    this.files++;
    for (const document of parseDocuments(bytes, file)) {
      const { ignoredFrom } = document;
      if (ignoredFrom)
        observer.onWarning?.(`${formatPlace({ file, ...ignoredFrom })}: ${IGNORED_TEXT}`);
      const known = this.crds.length;
      this.add(document.node);
      if (this.crds.length === known || !observer.onWarning) continue;
      for (const { path, line, column } of document.duplicates) {
        const place = formatPlace({ file, line, column });
        observer.onWarning(
          `${place}: the key ${JSON.stringify(path.at(-1))} is given twice, and only the last counts`,
        );
      }
    }
  }

  private add(node: Node, listed?: string): void {
    if (Array.isArray(node.value)) for (const item of node.items()) this.add(item);
    if (!node.isObject) return;
    // The items of a server's list do not repeat their kind.
    const kind = node.get("kind").value ?? listed;
    if (isSnapshot(node)) this.snapshots.push(node);
    else if (node.get("format").value === CARRIED_API) this.carried.push(node);
    else if (isOpenApi(node)) this.openApi.push(node);
    else if (kind === "CustomResourceDefinition") this.crds.push(node);
    else if (isXrd(node)) this.composites.push(...crdsOfXrd(node));
    else if (typeof kind !== "string") return;
    else if (kind.endsWith("List") && Array.isArray(node.get("items").value)) {
      for (const item of node.get("items").items()) this.add(item, kind.slice(0, -4) || undefined);
    } else this.otherKinds.add(kind);
  }
}

/** A patch of a CRD names no group, and neither may a faulty one. */
export function groupOfCrd({ value }: Node): string | undefined {
  const group = (value as { spec?: { group?: unknown } }).spec?.group;
  return typeof group === "string" ? group : undefined;
}

/** Reads a file, a folder, a URL, standard input, or what git, a renderer or the cache gives. */
export async function* filesOf(
  source: string | FetchedFiles,
  observer: Observer,
): AsyncIterable<SourceFile> {
  if (typeof source !== "string") {
    for (const file of await source.read()) {
      observer.onProgress?.(`Reading ${file.name}`);
      yield file;
    }
  } else if (source === "-") {
    yield { name: STANDARD_INPUT, bytes: await readStandardInput() };
  } else if (isUrl(source)) {
    observer.onProgress?.(`Downloading ${displayUrl(source)}`);
    const { download } = await import("./io/http.js");
    yield { name: displayUrl(source), bytes: await download(source) };
  } else {
    for (const name of listFiles(source)) {
      observer.onProgress?.(`Reading ${name}`);
      yield { name, bytes: readBytes(name) };
    }
  }
}

/** What git, a renderer or the cache gives must hold an API by itself. */
export function checkMayBeEmpty(source: string | FetchedFiles): void {
  if (typeof source === "string") return;
  const hint = source.hint ? `; ${source.hint}` : "";
  throw new InputError(`found no CustomResourceDefinition${hint}`, { file: source.label });
}
