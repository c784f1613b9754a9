import type { Link, SearchIndex } from "../../shared/pages";
import type { PackageDocs } from "../site";
import { hrefOf, type ModuleEntry, specifierOf } from "./modules";
import type { ReflectedModule, ReflectedSymbol, SymbolId } from "./reflected";

export type DocumentedModule = ModuleEntry & ReflectedModule;

/** Knows the page and the anchor of every documented symbol, so that no link leads nowhere. */
export class SymbolTable {
  private readonly hrefs = new Map<SymbolId, string>();
  private readonly byHref = new Map<string, DocumentedModule>();
  private readonly homes = new Map<SymbolId, DocumentedModule>();

  constructor(readonly modules: DocumentedModule[]) {
    for (const module of modules) {
      const href = hrefOf(module);
      this.byHref.set(href, module);
      this.hrefs.set(module.id, href);
      for (const { id, name } of module.symbols) {
        if (this.hrefs.has(id)) continue;
        this.hrefs.set(id, `${href}#${encodeURIComponent(name)}`);
        this.homes.set(id, module);
      }
    }
  }

  hrefOf(id: SymbolId): string | undefined {
    return id ? this.hrefs.get(id) : undefined;
  }

  symbol(id: SymbolId): ReflectedSymbol | undefined {
    return this.homes.get(id)?.symbols.find((each) => each.id === id);
  }

  module(owner: PackageDocs | undefined, path: string): DocumentedModule | undefined {
    return owner && this.byHref.get(hrefOf({ owner, path }));
  }

  modulesOf(owner: PackageDocs | undefined): DocumentedModule[] {
    return this.modules.filter((module) => module.owner === owner);
  }

  /** The symbols that a module passes on from another package. Users know them as its own. */
  passedOnBy({ owner, reexports }: DocumentedModule): ReflectedSymbol[] {
    return reexports.flatMap(({ id, name }) => {
      const home = this.homes.get(id);
      if (!home || home.owner.name === owner.name) return [];
      return home.symbols.filter((symbol) => symbol.id === id && symbol.name === name);
    });
  }

  /**
   * These packages' modules, each with the names that users import from it. Those of a library come
   * with their members, such as `Quantity.parse`. A model's members are found as fields.
   */
  importable(models: PackageDocs[], libraries: PackageDocs[]): SearchIndex["modules"] {
    const modules = [...models, ...libraries].flatMap((owner) => this.modulesOf(owner));
    const passedOn = new Set(modules.flatMap((each) => this.passedOnBy(each)));
    return modules.map((module) => {
      const own = module.symbols.filter((symbol) => !passedOn.has(symbol));
      const aliases = module.reexports.filter(({ id }) => this.homes.get(id) === module);
      const names = [...own, ...this.passedOnBy(module), ...aliases].map(({ name }) => name);
      const handWritten = libraries.includes(module.owner) ? own : [];
      const members = [...handWritten, ...this.passedOnBy(module)].flatMap((symbol) =>
        symbol.members
          .filter(({ name, inherited }) => name !== "constructor" && !inherited)
          .map(({ name }) => `${symbol.name}.${name}`),
      );
      const symbols = [...new Set([...names, ...members])];
      return { name: specifierOf(module), href: hrefOf(module), symbols };
    });
  }

  /** The link to one of a module's exports, if it has it. */
  find(owner: PackageDocs | undefined, path: string, name: string): Link | undefined {
    const { symbols = [], reexports = [] } = this.module(owner, path) ?? {};
    const named = (each: { name: string }) => each.name === name;
    const href = this.hrefOf((symbols.find(named) ?? reexports.find(named))?.id ?? "");
    return href ? { label: name, href } : undefined;
  }
}
