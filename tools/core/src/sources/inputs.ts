import { formatPlace, InputError } from "../input-error.js";
import { crdsOfXrd, isXrd } from "./crossplane/xrd.js";
import { displayUrl, isUrl } from "./io/address.js";
import { IGNORED_TEXT, parseDocuments } from "./io/documents.js";
import { listFiles, readBytes, readStandardInput, STANDARD_INPUT } from "./io/files.js";
import type { Node } from "./io/node.js";
import type { Observer } from "./observer.js";
import { isOpenApi } from "./openapi/read.js";
import type { FetchedFiles } from "./opened.js";
import { isSnapshot } from "./snapshot/snapshot.js";

/** The documents that describe an API, by their sort. */
export class Inputs {
  readonly snapshots: Node[] = [];
  readonly openApi: Node[] = [];
  readonly crds: Node[] = [];
  /** The CRDs that Crossplane would make of the XRDs. */
  readonly composites: Node[] = [];
  /** The kinds of the other objects, to say what was there when no API was. */
  readonly otherKinds = new Set<string>();
  files = 0;

  get count(): number {
    return this.snapshots.length + this.openApi.length + this.crds.length + this.composites.length;
  }

  /** The CRDs, with those of each XRD unless the CRD itself is there, as in a cluster's export. */
  get definitions(): Node[] {
    const nameOf = (crd: Node) => crd.get("metadata").get("name").value;
    const names = new Set(this.crds.map(nameOf));
    return [...this.crds, ...this.composites.filter((crd) => !names.has(nameOf(crd)))];
  }

  /** Reads a file, a folder, a URL or standard input. */
  async read(source: string, observer: Observer): Promise<void> {
    if (source === "-") {
      this.parse(await readStandardInput(), STANDARD_INPUT, observer);
    } else if (isUrl(source)) {
      observer.onProgress?.(`Downloading ${displayUrl(source)}`);
      const { download } = await import("./io/http.js");
      this.parse(await download(source), displayUrl(source), observer);
    } else {
      for (const file of listFiles(source)) {
        observer.onProgress?.(`Reading ${file}`);
        this.parse(readBytes(file), file, observer);
      }
    }
  }

  /** Reads what git, a renderer or the cache gives. It must hold an API by itself. */
  async readFetched(source: FetchedFiles, observer: Observer): Promise<void> {
    const known = this.count;
    for (const { name, bytes } of await source.read()) {
      observer.onProgress?.(`Reading ${name}`);
      this.parse(bytes, name, observer);
    }
    if (this.count > known) return;
    const hint = source.hint ? `; ${source.hint}` : "";
    throw new InputError(`found no CustomResourceDefinition${hint}`, { file: source.label });
  }

  private parse(bytes: Uint8Array, file: string, observer: Observer): void {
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
    else if (isOpenApi(node)) this.openApi.push(node);
    else if (kind === "CustomResourceDefinition") this.crds.push(node);
    else if (isXrd(node)) this.composites.push(...crdsOfXrd(node));
    else if (typeof kind !== "string") return;
    else if (kind.endsWith("List") && Array.isArray(node.get("items").value)) {
      for (const item of node.get("items").items()) this.add(item, kind.slice(0, -4) || undefined);
    } else this.otherKinds.add(kind);
  }
}
