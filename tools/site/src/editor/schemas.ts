import type { Kind } from "@kindsmith/core/model/api";
import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import { type ApiValidator, validatorOf } from "@kindsmith/manifests/check-object";
import { parseJson } from "@kindsmith/runtime/v1";
import { kindDirectoryHref, schemaHref } from "../shared/addresses";
import type { SchemaFile, Scope } from "../shared/editing";
import type { KindDirectory } from "../shared/pages";

type Loaded = SchemaFile & { validate: ApiValidator };

export interface KnownKind extends Loaded {
  kind: Kind;
  /** Its page. */
  href: string;
}

/** The site's kinds. A group version's schemas are fetched when a manifest first names it. */
export class Schemas {
  private readonly files = new Map<string, Promise<unknown>>();

  /** @param read gives the text of one of the site's files */
  constructor(
    readonly scope: Scope,
    private readonly read: (href: string) => Promise<string>,
  ) {}

  /** The kinds that the scope has, each with its edition. */
  async served() {
    return (await this.directory()).flatMap((entry) => {
      const edition = this.scope.editions.find((href) => entry.editions.includes(href));
      return edition ? [{ ...entry, edition }] : [];
    });
  }

  /** Whether any version on the site has this API version's group. */
  async hasGroupOf(apiVersion: string): Promise<boolean> {
    return (await this.directory()).some(
      (each) => groupOf(each.apiVersion) === groupOf(apiVersion),
    );
  }

  async find(apiVersion: unknown, name: unknown): Promise<KnownKind | undefined> {
    const served = await this.served();
    const entry = served.find((each) => each.apiVersion === apiVersion && each.kind === name);
    if (!entry) return undefined;
    const module = entry.path.replace(/\/[^/]*\/$/, "");
    const loaded = await this.once(schemaHref(entry.edition, module), async (text) => {
      const file = parseJson(text) as SchemaFile;
      return { ...file, validate: await validatorOf(file.api) };
    });
    const kind = loaded.api.kinds.find(
      (each) => apiVersionOf(each) === apiVersion && each.kind === name,
    );
    return kind && { ...loaded, kind, href: entry.edition + entry.path };
  }

  private directory() {
    const parse = (text: string) => (JSON.parse(text) as KindDirectory).kinds;
    return this.once(kindDirectoryHref(this.scope.base), parse);
  }

  private once<T>(href: string, parse: (text: string) => T | Promise<T>): Promise<T> {
    const file = this.files.get(href) ?? this.read(href).then(parse);
    this.files.set(href, file);
    file.catch(() => this.files.delete(href));
    return file as Promise<T>;
  }
}
