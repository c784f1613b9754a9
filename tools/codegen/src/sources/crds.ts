import { formatPlace } from "../input-error.js";
import { assembleApi } from "../ir/assemble.js";
import { compact } from "../ir/compact.js";
import type { Api, Kind, TypeDef, UnservedKind } from "../ir/model.js";
import {
  apiVersionOf,
  LIST_META,
  moduleOf,
  OBJECT_META,
  reachableFrom,
  typeOf,
} from "../ir/query.js";
import { plainClassName } from "../naming/class-names.js";
import { kindIdentifier } from "../naming/words.js";
import { readGroup, readKindName, readLabel } from "./api-names.js";
import type { Node } from "./node.js";
import { implicitResourceFields, pinKind } from "./resource-fields.js";
import { SchemaReader } from "./schema-reader.js";

const VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

/**
 * Reads CustomResourceDefinitions into an API that borrows `ObjectMeta` and `ListMeta` from `base`.
 * A CRD that is given twice counts once.
 */
export function readCrds(crds: Node[], base: Api): Api {
  const reader = new SchemaReader((reference) => reference.fail("a CRD's schema cannot use $ref"));
  const kinds: Kind[] = [];
  const unserved: UnservedKind[] = [];
  const owners = new Map<string, Node>();

  for (const crd of distinct(crds)) {
    const spec = crd.get("spec");
    const names = spec.get("names");
    const group = readGroup(spec.get("group"));
    if (!group.includes(".")) spec.get("group").expected("a domain name with a dot in it");
    const kind = readKindName(names.get("kind"));
    const listKind = names.get("listKind").text()
      ? readKindName(names.get("listKind"))
      : `${kind}List`;
    const scope = spec.get("scope").choice("Namespaced", "Cluster");
    const versions = spec.get("versions").items();
    if (versions.length === 0) spec.get("versions").expected("at least one version");

    for (const entry of versions) {
      const gvk = { group, version: readLabel(entry.get("name")), kind };
      const storage = entry.get("storage").flag();
      if (!entry.get("served").flag()) {
        unserved.push(compact({ ...gvk, storage }));
        continue;
      }
      const module = moduleOf(gvk);
      for (const name of [kind, listKind]) {
        const id = `${module}/${kindIdentifier(name)}`;
        const owner = owners.get(id);
        if (owner) entry.fail(`${module} ${name} is also defined at ${formatPlace(owner.place)}`);
        owners.set(id, entry);
      }
      const schema = entry.get("schema").get("openAPIV3Schema");
      schema.object();
      const site = { module, path: [kindIdentifier(kind)] as const, custom: true };
      const type = reader.readType(schema, site, true);
      pinKind(type, gvk);
      if (entry.get("deprecated").flag()) {
        type.deprecated =
          entry.get("deprecationWarning").text() ?? `${apiVersionOf(gvk)} ${kind} is deprecated.`;
      }
      const list = listType(type, listKind);
      pinKind(list, { ...gvk, kind: listKind });
      reader.addType(list);
      const resource = {
        plural: readLabel(names.get("plural")),
        scope: scope ?? spec.get("scope").expected("Namespaced or Cluster"),
        verbs: VERBS,
        subresources: ["scale", "status"].filter((s) => entry.get("subresources").get(s).present),
      };
      const { deprecated } = type;
      kinds.push(
        compact({ ...gvk, type: type.id, resource, list: list.id, deprecated, storage }),
        compact({ ...gvk, kind: listKind, type: list.id, listOf: type.id, deprecated }),
      );
    }
  }

  const borrowed = [...reachableFrom(base, [OBJECT_META, LIST_META])].map(
    (id): TypeDef => ({ ...typeOf(base, id), borrowed: true }),
  );
  const types = [...reader.finish(), ...borrowed];
  return assembleApi({ kubernetes: base.kubernetes, types, kinds, unserved });
}

/** Drops exact repeats, and refuses two different definitions of one kind. */
function distinct(crds: Node[]): Node[] {
  const seen = new Map<string, Node>();
  for (const crd of crds) {
    const apiVersion = crd.get("apiVersion");
    if (apiVersion.value === "apiextensions.k8s.io/v1beta1") {
      apiVersion.fail(
        "this is a v1beta1 CRD, which Kubernetes removed in 1.22; convert it to apiextensions.k8s.io/v1",
      );
    }
    const spec = crd.get("spec");
    const key = `${spec.get("names").get("kind").string()}.${spec.get("group").string()}`;
    const earlier = seen.get(key);
    if (earlier && definitionOf(earlier) !== definitionOf(crd)) {
      crd.fail(`${key} is defined differently at ${formatPlace(earlier.place)}; give one of them`);
    }
    if (!earlier) seen.set(key, crd);
  }
  return [...seen.values()];
}

/** The parts of a CRD that the model is made from. */
function definitionOf(crd: Node): string {
  const spec = crd.get("spec");
  const parts = [spec.get("scope"), spec.get("names").get("plural"), spec.get("versions")];
  return JSON.stringify(parts.map((part) => part.json()));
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
