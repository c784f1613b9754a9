import { isReservedName, type ResourceKind } from "@kindsmith/runtime/internal";
import {
  type Api,
  apiVersionOf,
  compareText,
  type Field,
  groupBy,
  type Kind,
  moduleOf,
  NameScope,
  requiredOnInput,
  type TypeDef,
  typeOf,
  versionsOfKind,
} from "../kit/index.js";
import { hyphenatedFieldsIn } from "./hyphenated-fields.js";
import { EXTRA_ALIASES, isManageable, secretFieldsOf } from "./official-sdk.js";

/** A kind that gets a resource class and a patch class. */
export interface Resource {
  kind: Kind;
  type: TypeDef;
  names: { resource: string; resourceArgs: string; patch: string; patchArgs: string };
  /** The fields of its arguments. */
  inputs: Field[];
  /** The fields that its classes have as properties. */
  properties: Field[];
  /** What the runtime makes the classes from. */
  data: ResourceKind;
}

/** By module, the kinds that the provider can manage. */
export function resourcesOf(api: Api): Map<string, Resource[]> {
  const versions = groupBy([...api.kinds, ...api.unserved], (each) => `${each.group}/${each.kind}`);
  const modules = groupBy(api.kinds.filter(isManageable), moduleOf);
  const hyphenatedFieldsOf = hyphenatedFieldsIn(api);
  return new Map(
    [...modules].map(([module, kinds]) => {
      const taken = new NameScope(kinds.map((kind) => typeOf(api, kind.type).name));
      const resources = kinds.map((kind) => {
        const siblings = versions.get(`${kind.group}/${kind.kind}`) ?? [];
        const type = typeOf(api, kind.type);
        const resource = describe(kind, type, aliasesOf(kind, siblings.map(moduleOf)), taken);
        resource.data.hyphenated = hyphenatedFieldsOf(type);
        return resource;
      });
      return [module, resources];
    }),
  );
}

/** A CRD with no status subresource stores the status that it is given. */
export function hasStatusAsOutput(kind: Kind, type: TypeDef): boolean {
  return !type.custom || !!kind.resource?.subresources.includes("status");
}

function describe(kind: Kind, type: TypeDef, aliases: string[], taken: NameScope): Resource {
  const ownsStatus = hasStatusAsOutput(kind, type);
  const fields = type.fields.map((field) =>
    isFixed(field) ? { ...field, description: "Set by the class." } : field,
  );
  const outputs = fields.filter((field) => ownsStatus && field.name === "status");
  const inputs = fields.filter((field) => !outputs.includes(field));
  const settable = inputs.filter((field) => !isFixed(field));
  const unlessEmpty = (names: string[]) => (names.length > 0 ? names : undefined);
  return {
    kind,
    type,
    names: {
      resource: type.name,
      resourceArgs: taken.claim(`${type.name}Args`),
      patch: taken.claim(`${type.name}Patch`),
      patchArgs: taken.claim(`${type.name}PatchArgs`),
    },
    inputs,
    properties: fields.filter((field) => !isReservedName(field.name)),
    data: {
      apiVersion: apiVersionOf(kind),
      kind: kind.kind,
      inputs: settable.map((field) => field.name),
      required: unlessEmpty(settable.filter(requiredOnInput).map((field) => field.name)),
      outputs: unlessEmpty(outputs.map((field) => field.name)),
      secrets: unlessEmpty(secretFieldsOf(kind)),
      aliases: unlessEmpty(aliases),
      open: type.open,
    },
  };
}

function isFixed({ name }: Field): boolean {
  return name === "apiVersion" || name === "kind";
}

/** The modules of a kind's other versions: those in this API, and those of any Kubernetes. */
function aliasesOf(kind: Kind, siblings: string[]): string[] {
  const past = versionsOfKind(apiVersionOf(kind), kind.kind).map(({ apiVersion }) =>
    apiVersion.includes("/") ? apiVersion : `core/${apiVersion}`,
  );
  const all = new Set([
    ...siblings,
    ...past,
    ...(EXTRA_ALIASES[`${kind.group}/${kind.kind}`] ?? []),
  ]);
  all.delete(moduleOf(kind));
  return [...all].sort(compareText);
}
