import {
  type Api,
  type Edition,
  groupBy,
  identicalTypes,
  type Kind,
  kindsByType,
  NameScope,
  type TypeDef,
  type TypeId,
  typeOf,
  typesByModule,
} from "../kit/index.js";
import { applyTypes, isTypeMeta } from "./apply-types.js";
import { constantName, modulePaths } from "./names.js";
import { pythonName } from "./python-file.js";

/** The constant that stands for a kind, such as `DEPLOYMENT`. */
export interface KindConstant {
  name: string;
  kind: Kind;
}

export interface PythonModule {
  /** The module's name in the API, such as `apps/v1`. */
  id: string;
  types: TypeDef[];
  constants: KindConstant[];
}

/** What the modules of one edition hold, and where they are. */
export interface Layout {
  /** The package's folder. */
  root: string;
  /** The edition's API, with the apply types added. */
  api: Api;
  modules: PythonModule[];
  /** Each module's path. */
  paths: Map<string, string>;
  /** For each repeated type, the one that stands for it. */
  aliases: Map<TypeId, TypeId>;
}

export function layoutOf(root: string, edition: Edition): Layout {
  const kinds = [...kindsByType(edition.api).values()].filter(
    (kind) => typeOf(edition.api, kind.type).fields.filter(isTypeMeta).length === 2,
  );

  // The API's own types have the first claim on a name, so what is added here never moves one.
  const scopes = new Map<string, NameScope>();
  for (const [module, types] of typesByModule(Object.values(edition.api.types))) {
    scopes.set(module, new NameScope(types.map((type) => pythonName(type.name))));
  }
  const claim = (module: string, wanted: string) =>
    (scopes.get(module) as NameScope).claim(pythonName(wanted));

  const identical = identicalTypes(edition.api);
  const resources = new Set(kinds.filter((kind) => kind.resource).map((kind) => kind.type));
  const apply = applyTypes(edition.api, resources, identical, claim);
  const types = [...Object.values(withoutFixedKeyDescriptions(edition.api, kinds)), ...apply.types];
  const api = { ...edition.api, types: Object.fromEntries(types.map((type) => [type.id, type])) };

  const kindsByModule = groupBy(kinds, (kind) => typeOf(api, kind.type).module);
  const modules = [...typesByModule(types)].map(([id, types]) => {
    const constants = (kindsByModule.get(id) ?? []).map((kind) => ({
      name: claim(id, constantName(typeOf(api, kind.type).name)),
      kind,
    }));
    return { id, types, constants };
  });
  const aliases = new Map([...identical, ...apply.aliases]);
  return { root, api, modules, paths: modulePaths(root, edition), aliases };
}

/**
 * A kind's `apiVersion` and `kind` each have one value, which says all there is to say. Their
 * descriptions are the same two paragraphs in every kind, and would be a tenth of the package.
 */
function withoutFixedKeyDescriptions(api: Api, kinds: Kind[]): Record<TypeId, TypeDef> {
  const types = { ...api.types };
  for (const kind of kinds) {
    const type = typeOf(api, kind.type);
    const fields = type.fields.map((field) =>
      isTypeMeta(field) ? { ...field, description: undefined } : field,
    );
    types[type.id] = { ...type, fields };
  }
  return types;
}
