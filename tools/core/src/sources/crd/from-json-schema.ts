import { isObject } from "@kindsmith/runtime/internal";
import { compact } from "../../model/compact.js";
import { type Key, Node } from "../io/node.js";

type Schema = Record<string, unknown>;

const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const ANYTHING = { [PRESERVE]: true, nullable: true };
const IMPLIED = ["apiVersion", "kind", "metadata"];

/** References can multiply a small file, so what they expand to is counted. */
const MAX_SCHEMAS = 500_000;

/**
 * The CRD that a kind's JSON Schema was made from, as far as it shows. It tells neither the scope
 * nor the subresources, so the kind is namespaced, with a `status` as most have it.
 */
export function crdOfJsonSchema(root: Node, apiVersion: string, kind: string): Node {
  const [group, name] = apiVersion.split("/");
  const schema = new Converter(root).convert(root);
  const own = Object.entries(schema.properties ?? {}).filter(([key]) => !IMPLIED.includes(key));
  const openAPIV3Schema = {
    ...schema,
    type: "object",
    properties: Object.fromEntries(own),
    // Catalogues leave the top level open, but a server refuses an unknown field there too.
    additionalProperties: own.length === 0,
  };
  const subresources = own.some(([key]) => key === "status") ? { status: {} } : {};
  const spec = {
    group,
    scope: "Namespaced",
    names: { kind, plural: kind.toLowerCase() },
    versions: [{ name, served: true, storage: true, subresources, schema: { openAPIV3Schema } }],
  };
  const locate = (path: readonly Key[]) =>
    root.origin.locate?.(path.slice(path.indexOf("openAPIV3Schema") + 1));
  return new Node({ spec }, { file: root.origin.file, locate });
}

class Converter {
  private count = 0;
  private readonly following = new Set<string>();

  constructor(private readonly root: Node) {}

  /** @param isBranch whether the schema only adds conditions to another, as in `anyOf` */
  convert(node: Node, isBranch = false): Schema {
    if (++this.count > MAX_SCHEMAS) this.root.fail(`this expands to over ${MAX_SCHEMAS} schemas`);
    if (typeof node.value === "boolean")
      return node.value ? (isBranch ? {} : ANYTHING) : { not: {} };
    const reference = node.find("$ref");
    if (reference) return this.follow(reference, isBranch);

    const { additionalProperties: _, ...schema } = node.object();
    const types = [schema.type ?? []].flat();
    const child = (each: Node) => this.convert(each, isBranch);
    const properties = node.get("properties").entries();
    const values = node.get("additionalProperties");
    const result: Schema = compact({
      ...schema,
      ...typeOf(types.filter((type) => type !== "null")),
      nullable: types.includes("null") || schema.nullable,
      enum: "const" in schema ? [schema.const] : schema.enum,
      ...bound(schema, "exclusiveMinimum", "minimum"),
      ...bound(schema, "exclusiveMaximum", "maximum"),
      properties: Object.fromEntries(properties.map(([key, each]) => [key, child(each)])),
      additionalProperties: values.isObject ? child(values) : undefined,
      items: node.get("items").isObject ? child(node.get("items")) : undefined,
      not: node.find("not") && this.convert(node.get("not"), true),
    });
    if (properties.length === 0) delete result.properties;
    if (values.value === true) result[PRESERVE] = true;
    const whole = this.withBranches(result, node, isBranch);
    // An object is open unless its schema says otherwise, and in a CRD it is the reverse.
    if (whole.type === "object" || whole.properties)
      whole.additionalProperties ??= values.value !== false;
    return whole;
  }

  private withBranches(schema: Schema, node: Node, isBranch: boolean): Schema {
    for (const keyword of ["allOf", "anyOf", "oneOf"]) {
      const all = node.get(keyword).items();
      const typeOnly = ({ value }: Node) =>
        isObject(value) && Object.keys(value).length === 1 ? value.type : undefined;
      const branches = all.filter((branch) => typeOnly(branch) !== "null");
      if (branches.length < all.length) schema.nullable = true;
      delete schema[keyword];
      const [first] = branches;
      if (!first) continue;
      if (
        branches.length === 1 &&
        !isBranch &&
        !schema.properties &&
        !schema.items &&
        (!schema.type || first.find("$ref"))
      ) {
        Object.assign(schema, this.convert(first));
      } else if (isIntOrString(branches.map(typeOnly))) {
        schema["x-kubernetes-int-or-string"] = true;
      } else schema[keyword] = branches.map((branch) => this.convert(branch, true));
    }
    return schema;
  }

  private follow(reference: Node, isBranch: boolean): Schema {
    const pointer = reference.string();
    const [start, ...keys] = pointer.split("/");
    const target = keys.reduce(
      (node, key) => node.get(key.replaceAll("~1", "/").replaceAll("~0", "~")),
      this.root,
    );
    if (start !== "#" || !target.present) reference.fail("this names nothing in the same file");
    // A CRD has no recursion, and keeps all that is in its place.
    if (this.following.has(pointer)) return isBranch ? {} : ANYTHING;
    this.following.add(pointer);
    const schema = this.convert(target, isBranch);
    this.following.delete(pointer);
    return schema;
  }
}

function isIntOrString(types: unknown[]): boolean {
  return types.length === 2 && types.includes("integer") && types.includes("string");
}

function typeOf(types: unknown[]): Schema {
  if (types.length <= 1) return { type: types[0] };
  if (isIntOrString(types)) return { type: undefined, "x-kubernetes-int-or-string": true };
  return { type: undefined, [PRESERVE]: true };
}

/** Since draft 6 an exclusive bound is a number, where OpenAPI has a flag. */
function bound(schema: Schema, exclusive: string, inclusive: string): Schema {
  const limit = schema[exclusive];
  return typeof limit === "boolean" || limit == null
    ? {}
    : { [exclusive]: true, [inclusive]: limit };
}
