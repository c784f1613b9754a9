import { isDeepStrictEqual } from "node:util";
import { formatPlace } from "../../input-error.js";
import type { Api, Kind, TypeDef, UnservedKind } from "../../model/api.js";
import { assembleApi } from "../../model/assemble.js";
import { compact } from "../../model/compact.js";
import { plainClassName } from "../../model/names/class-names.js";
import { kindIdentifier } from "../../model/names/words.js";
import {
  apiVersionOf,
  kindsByType,
  LIST_META,
  moduleOf,
  OBJECT_META,
  reachableFrom,
  typeOf,
} from "../../model/query.js";
import { Node } from "../io/node.js";
import { readGroup, readKindName, readLabel } from "../schema/api-names.js";
import { implicitResourceFields, pinKind } from "../schema/resource-fields.js";
import { SchemaReader } from "../schema/schema-reader.js";
import { DEFAULT_MINOR, embeddedMetadata } from "../snapshot/embedded.js";
import { readDefinition, withDefinitions } from "./definition.js";

const VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

/**
 * Reads CustomResourceDefinitions into an API that borrows `ObjectMeta` and `ListMeta` from `base`.
 * A CRD that is given twice counts once.
 */
export function readCrds(crds: Node[], base: Api): Api {
  const own = readDefinitions(distinct(crds));
  const borrowed = [...reachableFrom(base, [OBJECT_META, LIST_META])].map(
    (id): TypeDef => ({ ...typeOf(base, id), borrowed: true }),
  );
  return assembleApi({ ...own, kubernetes: base.kubernetes, types: [...own.types, ...borrowed] });
}

/**
 * An API with the kinds of some CRDs added.
 *
 * @param fallback where `ObjectMeta` comes from when the API has none
 */
export function addCrds(
  api: Api,
  crds: Node[],
  fallback = () => embeddedMetadata(DEFAULT_MINOR),
): Api {
  if (crds.length === 0) return assembleApi({ ...api, types: Object.values(api.types) });
  const custom = readCrds(crds, api.types[OBJECT_META] && api.types[LIST_META] ? api : fallback());
  const own = Object.values(custom.types).filter((type) => !(type.borrowed && api.types[type.id]));
  const inUse = reachableFrom(api, kindsByType(api).keys());
  for (const { module, name } of own.filter(({ id }) => inUse.has(id))) {
    const crd = crds.find((each) => module.startsWith(`${each.get("spec").get("group").value}/`));
    crd?.fail(`a CRD of this group defines ${name}, which is already a type of ${module}`);
  }
  return assembleApi({
    ...api,
    kubernetes: api.kubernetes ?? custom.kubernetes,
    types: [...Object.values(api.types), ...own],
    kinds: [...api.kinds, ...custom.kinds],
    unserved: [...api.unserved, ...custom.unserved],
  });
}

/** What the CRDs define, as `group/Kind`, `group/KindList` and `group/plural`. */
export function resourceNames(crds: Node[]): Set<string> {
  return new Set(
    crds.flatMap((crd) => {
      const { group, kind, listKind, plural } = namesOf(crd);
      return [kind, listKind, plural].map((name) => `${group}/${name}`);
    }),
  );
}

function namesOf(crd: Node) {
  const apiVersion = crd.get("apiVersion");
  if (apiVersion.value === "apiextensions.k8s.io/v1beta1") {
    apiVersion.fail(
      "this is a v1beta1 CRD, which Kubernetes removed in 1.22; convert it to apiextensions.k8s.io/v1",
    );
  }
  apiVersion.choice("apiextensions.k8s.io/v1");
  const spec = crd.get("spec");
  spec.object();
  const group = readGroup(spec.get("group"));
  if (!group.includes(".")) spec.get("group").expected("a domain name with a dot in it");
  const names = spec.get("names");
  const kind = readKindName(names.get("kind"));
  const listKind = names.get("listKind").text() && readKindName(names.get("listKind"));
  return {
    group,
    kind,
    listKind: listKind ?? `${kind}List`,
    plural: readLabel(names.get("plural")),
  };
}

/** Drops repeats, and refuses two different definitions of one kind. */
function distinct(crds: Node[]): Node[] {
  const seen = new Map<string, Node>();
  for (const crd of crds) {
    const { group, kind } = namesOf(crd);
    const key = `${kind}.${group}`;
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, crd);
    // Models are compared, because a server fills in some fields of a CRD and drops others.
    else if (!isDeepStrictEqual(modelOf(earlier), modelOf(crd))) {
      crd.fail(`${key} is defined differently at ${formatPlace(earlier.place)}; give one of them`);
    } else if (isFuller(crd, earlier)) seen.set(key, crd);
  }
  return [...seen.values()];
}

/** Chooses between two copies, so that their order does not matter. */
function isFuller(crd: Node, other: Node): boolean {
  const [own = "", theirs = ""] = [crd, other].map((each) =>
    JSON.stringify(
      each
        .get("spec")
        .get("versions")
        .items()
        .map((version) => readDefinition(each.get("spec"), version)),
    ),
  );
  return own.length === theirs.length ? own < theirs : own.length > theirs.length;
}

/** One copy may lack a printer column, or the webhook that an installer adds. */
function modelOf(crd: Node): Api {
  return withDefinitions(assembleApi(readDefinitions([crd])), () => undefined);
}

function readDefinitions(crds: Node[]) {
  const reader = new SchemaReader((reference) => reference.fail("a CRD's schema cannot use $ref"));
  const kinds: Kind[] = [];
  const unserved: UnservedKind[] = [];
  const owners = new Map<string, Node>();

  for (const crd of crds) {
    const spec = crd.get("spec");
    const { group, kind, listKind, plural } = namesOf(crd);
    const scope =
      spec.get("scope").choice("Namespaced", "Cluster") ??
      spec.get("scope").expected("Namespaced or Cluster");
    const versions = spec.get("versions").items();
    if (versions.length === 0) spec.get("versions").expected("at least one version");

    for (const entry of versions) {
      const gvk = { group, version: readLabel(entry.get("name")), kind };
      const module = moduleOf(gvk);
      for (const name of [kind, listKind]) {
        const id = `${module}/${kindIdentifier(name)}`;
        const owner = owners.get(id);
        if (owner) entry.fail(`${module} ${name} is also defined at ${formatPlace(owner.place)}`);
        owners.set(id, entry);
      }
      const storage = entry.get("storage").flag();
      if (!entry.get("served").flag()) {
        unserved.push(compact({ ...gvk, storage }));
        continue;
      }
      const type = readVersion(reader, spec, entry, gvk);
      const list = listType(type, listKind);
      pinKind(list, { ...gvk, kind: listKind });
      reader.addType(list);
      const subresources = ["scale", "status"].filter(
        (name) => entry.get("subresources").get(name).present,
      );
      const replicasPath = entry.get("subresources").get("scale").get("specReplicasPath").text();
      const definition = readDefinition(spec, entry);
      const resource = compact({
        plural,
        scope,
        verbs: VERBS,
        subresources,
        replicasPath,
        definition,
      });
      const { deprecated } = type;
      kinds.push(
        compact({ ...gvk, type: type.id, resource, list: list.id, deprecated, storage }),
        compact({ ...gvk, kind: listKind, type: list.id, listOf: type.id, deprecated }),
      );
    }
  }
  return { types: reader.finish(), kinds, unserved };
}

function readVersion(
  reader: SchemaReader,
  spec: Node,
  entry: Node,
  gvk: { group: string; version: string; kind: string },
): TypeDef {
  // A CRD that a cluster has kept since v1beta1 prunes nothing, and may have no schema.
  const unpruned = spec.get("preserveUnknownFields").flag();
  const schema = entry.get("schema").get("openAPIV3Schema");
  if (!unpruned && !schema.present) entry.fail("this version has no schema.openAPIV3Schema");
  const path = [kindIdentifier(gvk.kind)] as const;
  const site = { module: moduleOf(gvk), path, custom: true, unpruned };
  const type = reader.readType(schema.present ? schema : new Node({}, schema.origin), site, true);
  pinKind(type, gvk);
  if (entry.get("deprecated").flag()) {
    type.deprecated =
      entry.get("deprecationWarning").text() ?? `${apiVersionOf(gvk)} ${gvk.kind} is deprecated.`;
  }
  return type;
}

function listType(item: TypeDef, listKind: string): TypeDef {
  const name = kindIdentifier(listKind);
  return compact<TypeDef>({
    id: `${item.module}/${name}`,
    module: item.module,
    name,
    className: plainClassName(item.module, name),
    description: `A list of ${item.name} objects.`,
    deprecated: item.deprecated,
    fields: [
      ...implicitResourceFields().slice(0, 1),
      {
        name: "items",
        shape: { type: "array", items: { type: "ref", id: item.id } },
        required: true,
        description: "The objects in the list.",
      },
      ...implicitResourceFields().slice(1, 2),
      {
        name: "metadata",
        shape: { type: "ref", id: LIST_META },
        description: "The list's resource version and paging state.",
      },
    ],
    custom: true,
  });
}
