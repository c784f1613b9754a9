import {
  clientNodeAlias,
  type Edition,
  groupBy,
  identicalTypes,
  type Kind,
  kindsByType,
  leafOf,
  type ModuleRef,
  modulePath,
  NameScope,
  type PackagePlan,
  requiredByClientNode,
  type TypeDef,
  type TypeId,
  typeOf,
  typesByModule,
  typesReaching,
  type VendoredPackage,
} from "../kit/index.js";

/** Where a standalone package keeps the hand-written packages. No group can have this name. */
export const VENDOR = "dist/_vendor";

/** The module that nearly all others import. */
export const BASE_MODULE = "meta/v1";

/** Whether a package takes the runtime and the borrowed types from the base of a split API. */
export function baseOf({ base, standalone }: PackagePlan): string | undefined {
  return standalone ? undefined : base?.name;
}

/** An entry point of a hand-written package, as a generated module imports it. */
export function library(plan: PackagePlan, name: VendoredPackage, entry = "index"): ModuleRef {
  if (plan.standalone) return { file: `${VENDOR}/${name}/${entry}` };
  const isMain = entry === (plan.base && name === "runtime" ? "v1" : "index");
  if (plan.base) return { package: `${plan.base.name}/${isMain ? name : entry}` };
  return { package: `@kindsmith/${name}${isMain ? "" : `/${entry}`}` };
}

/** The types that a package exports, by module. */
export function exportedTypes({ api }: Edition, plan: PackagePlan): Map<string, TypeDef[]> {
  const types = Object.values(api.types);
  return typesByModule(types.filter((type) => plan.standalone || !type.borrowed));
}

/** By module, the names of the types' classes. */
export function classNamesOf(types: TypeDef[]): Map<string, string[]> {
  const modules = [...typesByModule(types)];
  return new Map(modules.map(([module, own]) => [module, own.map((type) => type.className)]));
}

/** For each class of a module, the name of what its constructor takes. */
export function initNamesOf(classNames: string[]): string[] {
  // It gives way to a class of that very name.
  const rivals = new NameScope(classNames.filter((name) => /Init_*$/.test(name)));
  return classNames.map((name) => rivals.peek(`${name}Init`));
}

/** Where each of an edition's types is written, and under which names. */
export class Layout {
  /** The types that this package exports, by module. */
  readonly modules: Map<string, TypeDef[]>;
  readonly runtime: ModuleRef;
  /**
   * The private ES module that holds `meta/v1` and passes the runtime on. Node takes about as long
   * to resolve a package's name as to load a file, and does so for each module that names it.
   */
  readonly base: { file: string } | undefined;
  private readonly kinds: Map<TypeId, Kind>;
  private readonly originals: Map<TypeId, TypeId>;
  private readonly copies: Map<TypeId | undefined, TypeDef[]>;
  private readonly widened: Set<TypeId>;
  private readonly initNames = new Map<TypeDef, string>();
  private readonly homes = new Map<string, ModuleRef>();

  constructor(
    readonly edition: Edition,
    private readonly plan: PackagePlan,
  ) {
    const { api } = edition;
    const types = Object.values(api.types);
    this.modules = exportedTypes(edition, plan);
    this.runtime = library(plan, "runtime", "v1");
    const hasBase = !plan.standalone && this.modules.has(BASE_MODULE);
    this.base = hasBase ? { file: `dist/_base/${edition.prefix || "index"}` } : undefined;
    this.kinds = kindsByType(api);
    this.originals = identicalTypes(api);
    this.copies = groupBy(types, (type) => this.originals.get(type.id));
    for (const [module, members] of typesByModule(types)) {
      const initNames = initNamesOf(members.map((type) => type.className));
      for (const [index, name] of initNames.entries())
        this.initNames.set(members[index] as TypeDef, name);
      this.homes.set(module, { file: this.pathOf(module) });
    }
    this.widened = typesReaching(
      api,
      (type) =>
        type.custom === true ||
        type.fields.some(
          (field) =>
            WIDENED.has(leafOf(field.shape).type) ||
            clientNodeAlias(type, field) ||
            requiredByClientNode(type, field),
        ),
    );
  }

  /** The type that is written out for this one, which is itself unless it repeats another. */
  original(id: TypeId): TypeDef {
    return typeOf(this.edition.api, this.originals.get(id) ?? id);
  }

  /** The types of a module that are written out. */
  originalsIn(module: string): TypeDef[] {
    return (this.modules.get(module) ?? []).filter((type) => !this.originals.has(type.id));
  }

  /** The types that are exported as other names for this one. */
  copiesOf(type: TypeDef): TypeDef[] {
    return this.copies.get(type.id) ?? [];
  }

  kindOf(type: TypeDef): Kind | undefined {
    return this.kinds.get(type.id);
  }

  pathOf(module: string): string {
    return modulePath(this.edition, module);
  }

  homeOf(type: TypeDef): ModuleRef {
    if (this.plan.standalone || !type.borrowed) return this.homes.get(type.module) as ModuleRef;
    const home = this.plan.base?.name ?? `@kindsmith/models/v${this.edition.api.kubernetes}`;
    return { package: `${home}/${type.module}` };
  }

  /** Whether the constructor takes more than an instance holds, at any depth. */
  isWidened(id: TypeId): boolean {
    return this.widened.has(id);
  }

  /** The name of what the constructor takes. */
  initName(type: TypeDef): string {
    return this.initNames.get(type) as string;
  }
}

/** The scalars for which a constructor takes a second form. */
export const WIDENED: ReadonlySet<string> = new Set(["time", "micro-time", "quantity"]);
