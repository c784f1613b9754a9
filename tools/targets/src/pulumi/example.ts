import { providerKey } from "@kindsmith/runtime/internal";
import {
  type Api,
  type Comments,
  constructorCalls,
  type ExampleObject,
  type ExampleWriter,
  groupBy,
  type Json,
  NameScope,
  type Shape,
  shapeOfMember,
  typeOf,
  zeroValue,
} from "../kit/index.js";
import { withDependencies } from "./example-order.js";
import { alternativeTo, isManageable, isRequiredByOfficialTypes } from "./official-sdk.js";
import { hasStatusAsOutput } from "./resources.js";

/** What Pulumi's SDK would lose of a value on its way to the provider. */
function lossIn(value: Json): string | undefined {
  if (typeof value === "bigint") return `holds every number as a float, and would round ${value}`;
  if (typeof value !== "object" || value === null) return undefined;
  if (Object.hasOwn(value, "__proto__")) return "would drop the key __proto__";
  return Object.values(value).map(lossIn).find(Boolean);
}

export function whyNoExample({ kind, manifest }: ExampleObject): string | undefined {
  if (!isManageable(kind) || !kind.resource?.verbs.includes("delete")) {
    return "Pulumi manages only objects that the server keeps";
  }
  const loss = lossIn(manifest);
  return loss && `Pulumi ${loss}`;
}

/** It exports nothing, as an export of a Pulumi program is an output of its stack. */
export const example: ExampleWriter = (objects, width) => {
  if (objects.some(whyNoExample)) return undefined;
  const resources = objects.map(asResource);
  const names = resourceNames(resources);
  const dependencies = withDependencies(resources);
  const code = constructorCalls([...dependencies.keys()], width, (object, variableOf) => {
    const needed = dependencies.get(object)?.map(variableOf).join(", ");
    return {
      className: typeOf(object.edition.api, object.kind.type).name,
      args: [names.get(object) as string, object.manifest],
      options: needed && `{ dependsOn: [${needed}] }`,
    };
  });
  return { label: "Pulumi", language: "ts", code };
};

/** The object with a resource's inputs for its manifest. */
function asResource(object: ExampleObject): ExampleObject {
  const { edition, kind, manifest } = object;
  const { apiVersion: _apiVersion, kind: _kind, ...inputs } = manifest;
  const comments: Comments = { ...object.comments };
  if (hasStatusAsOutput(kind, typeOf(edition.api, kind.type))) {
    const note = "The status is left out, as the server sets it.";
    if (Object.keys(inputs.status ?? {}).length > 0) {
      comments.above = [comments.above, note].filter(Boolean).join("\n");
    }
    delete inputs.status;
  }
  const root: Shape = { type: "ref", id: kind.type };
  return { ...object, comments, manifest: Object(asInput(edition.api, root, inputs)) };
}

/** A value as `asPulumiSeesIt` types it. */
function asInput(api: Api, shape: Shape | undefined, value: Json): Json {
  if (shape?.type === "quantity" && typeof value === "number") return String(value);
  if (!shape || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return value.map((item) => asInput(api, shapeOfMember(api, shape, ""), item));
  }
  const owner = shape.type === "ref" ? typeOf(api, shape.id) : undefined;
  const members = Object.entries(value).map(([key, member]) => {
    const field = owner?.fields.find(({ name }) => name === key);
    const holdsSchema = owner && field && alternativeTo(owner, field);
    const input = asInput(api, holdsSchema ? shape : shapeOfMember(api, shape, key), member);
    return [owner && !owner.custom ? providerKey(key) : key, input];
  });
  for (const field of owner?.fields ?? []) {
    if (owner && isRequiredByOfficialTypes(owner, field) && !Object.hasOwn(value, field.name)) {
      members.push([field.name, zeroValue(api, field.shape)]);
    }
  }
  return Object.fromEntries(members);
}

/** Pulumi refuses two resources of one kind and name, even in different namespaces. */
function resourceNames(objects: ExampleObject[]): Map<ExampleObject, string> {
  const nameOf = ({ manifest }: ExampleObject): string => {
    const { name, generateName } = Object(manifest.metadata);
    // `::` separates the parts of a resource's URN.
    return (name || generateName?.replace(/-$/, "") || "example").replace(/::+/g, ":");
  };
  const names = new Map<ExampleObject, string>();
  for (const ofKind of groupBy(objects, ({ kind }) => `${kind.group}/${kind.kind}`).values()) {
    const scope = new NameScope([], (name, attempt) => `${name}-${attempt + 1}`);
    for (const [name, rivals] of groupBy(ofKind, nameOf)) {
      for (const object of rivals) {
        const namespace = rivals.length > 1 && Object(object.manifest.metadata).namespace;
        names.set(object, scope.claim(namespace ? `${namespace}/${name}` : name));
      }
    }
  }
  return names;
}
