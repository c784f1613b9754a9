import {
  type Api,
  compareText,
  type Edition,
  groupBy,
  groupOf,
  identicalTypes,
  leafOf,
  modulePath,
  NameScope,
  requiredOnInput,
  type TypeDef,
  type TypeId,
  typeOf,
  typesByModule,
  typesReaching,
} from "../kit/index.js";
import { asPulumiSeesIt } from "./official-sdk.js";

export type Direction = "input" | "output";

export interface Group {
  /** As in an `apiVersion`, with `core` and `meta`. */
  name: string;
  /** Its folder under `types/`: the official short name, or the whole name of a custom group. */
  folder: string;
  /** Its name in `inputs.<group>.<version>`. */
  identifier: string;
  modules: Module[];
}

/** One group version. */
export interface Module {
  /** Such as `networking.k8s.io/v1`. */
  name: string;
  group: Group;
  version: string;
  /** Its name in `inputs.<group>.<version>`. */
  identifier: string;
  types: TypeDef[];
}

/** Where each part of one API goes in a package, and what it is called. */
export class Layout {
  readonly api: Api;
  readonly groups: Group[];
  readonly modules = new Map<string, Module>();
  private repeats: Map<TypeId, TypeId> | undefined;
  /** The types with a required field somewhere in them. Any other is its own patch type. */
  readonly withRequiredFields: Set<TypeId>;
  private readonly plainNames = new Map<TypeId, string>();
  private readonly patchNames = new Map<TypeId, string>();

  constructor(readonly edition: Edition) {
    this.api = asPulumiSeesIt(edition.api);
    this.withRequiredFields = typesReaching(this.api, (type) => type.fields.some(requiredOnInput));
    this.groups = groupsOf(this.api);
    for (const module of this.groups.flatMap((group) => group.modules)) {
      this.modules.set(module.name, module);
      // Adding a field named `patch` must not take the name of its owner's patch type.
      const yielding = new Set(module.types.flatMap((type) => patchFieldTypes(this.api, type)));
      const taken = new NameScope(module.types.filter((t) => !yielding.has(t)).map((t) => t.name));
      for (const { id, name } of module.types) this.patchNames.set(id, taken.claim(`${name}Patch`));
      for (const { id, name } of yielding) this.plainNames.set(id, taken.claim(name));
    }
  }

  /** For each repeated type, the one that is written out. */
  get originals(): Map<TypeId, TypeId> {
    this.repeats ??= identicalTypes(this.api);
    return this.repeats;
  }

  moduleOf(id: TypeId): Module {
    return this.modules.get(typeOf(this.api, id).module) as Module;
  }

  typeName(id: TypeId, patch: boolean): string {
    return (patch ? this.patchNames : this.plainNames).get(id) ?? typeOf(this.api, id).name;
  }

  /** The path of a file of this API, without an extension. */
  path(...parts: string[]): string {
    return modulePath(this.edition, parts.join("/"));
  }

  typesPath(module: Module, direction: Direction): string {
    return this.path("types", module.group.folder, module.version, direction);
  }
}

/** The types of a custom type's fields that are named as its patch type is. */
function patchFieldTypes(api: Api, owner: TypeDef): TypeDef[] {
  return (owner.custom ? owner.fields : [])
    .map((field) => leafOf(field.shape))
    .flatMap((leaf) => (leaf.type === "ref" ? [typeOf(api, leaf.id)] : []))
    .filter((type) => type.name === `${owner.name}Patch`);
}

function groupsOf(api: Api): Group[] {
  const modules = [...typesByModule(Object.values(api.types))];
  const byGroup = groupBy(modules, ([name]) => groupOf(name));
  // These stand beside the groups: `types` at the root, and the other two under `types/`.
  const identifiers = new NameScope(["types", "input", "output"]);
  const folders = new NameScope(["input", "output"]);
  return [...byGroup]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, members]) => {
      const builtIn = members.some(([, types]) => types.some((type) => !type.custom));
      const short = name.split(".")[0] as string;
      const folder = folders.claim(builtIn && !folders.has(short) ? short : name);
      const identifier = identifiers.claim(identifierOf(folder));
      const group: Group = { name, folder, identifier, modules: [] };
      group.modules = members.map(([module, types]) => {
        const version = module.slice(name.length + 1);
        return { name: module, group, version, identifier: identifierOf(version), types };
      });
      return group;
    });
}

function identifierOf(name: string): string {
  return name.replace(/\W|^(?=\d)/g, "_");
}
