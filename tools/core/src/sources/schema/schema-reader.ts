import { isObject } from "@kindsmith/runtime/internal";
import type { Field, RefShape, ScalarType, Shape, TypeDef } from "../../model/api.js";
import { compareText, groupBy } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import { plainClassName } from "../../model/names/class-names.js";
import { type NestedPath, nameNestedTypes } from "../../model/names/nested-names.js";
import { OBJECT_META } from "../../model/query.js";
import type { Node } from "../io/node.js";
import { readBranch, readChecks, readEnum } from "./checks.js";
import { deprecationIn } from "./deprecation.js";
import { implicitResourceFields } from "./resource-fields.js";

/** Where a schema stands. */
export interface Site {
  module: string;
  path: NestedPath;
  /** Whether it comes from a CRD, where defaults are real and objects are closed. */
  custom: boolean;
  /** Whether every object keeps its unknown fields. */
  unpruned?: boolean;
}

/** Gives the shape of the definition that a `$ref` names. */
export type Resolver = (reference: Node) => Shape;

type Prose = Pick<Field, "description" | "deprecated">;

/** What an object says of its fields. */
interface Holder {
  required: ReadonlySet<string>;
  /** Whether it is a whole custom resource, with metadata. */
  resource: boolean;
}

/** Far above real CRDs, the deepest of which have about 20 levels. */
const MAX_SCHEMA_DEPTH = 100;

const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED = "x-kubernetes-embedded-resource";
const ANY: Shape = { type: "any", nullable: true };

/** Turns the schema language, in all its dialects, into types and shapes. */
export class SchemaReader {
  private readonly named: TypeDef[] = [];
  private readonly nested: { type: TypeDef; path: NestedPath; reference: RefShape }[] = [];
  private readonly prose = new Map<string | undefined, Prose>();
  private depth = 0;

  constructor(private readonly resolve: Resolver) {}

  /** Reads a definition or a kind. A custom `resource` gets the fields that all resources have. */
  readType(schema: Node, site: Site, resource = false): TypeDef {
    const type = this.readObject(schema, site, { resource, preserve: !!site.unpruned });
    this.named.push(type);
    return identify(type, site.path[0]);
  }

  /** Adds a type that no schema spells out, so that no nested type takes its name. */
  addType(type: TypeDef): void {
    this.named.push(type);
  }

  readShape(schema: Node, site: Site, preserve = false): Shape {
    if (++this.depth > MAX_SCHEMA_DEPTH) {
      schema.fail(`the schema is nested more than ${MAX_SCHEMA_DEPTH} levels deep`);
    }
    const open = preserve || site.unpruned || schema.find(PRESERVE)?.flag();
    const shape = this.readStructure(schema, site, !!open);
    this.depth--;
    const values = readEnum(schema);
    const fallback = site.custom && schema.find("default");
    if (values) shape.enum = values;
    if (schema.find("nullable")?.flag()) shape.nullable = true;
    if (fallback) shape.default = fallback.json();
    return shape;
  }

  /** Names the nested types, now that all rivals for a name are known, and returns every type. */
  finish(): TypeDef[] {
    const named = groupBy(this.named, (type) => type.module);
    for (const [module, entries] of groupBy(this.nested, (entry) => entry.type.module)) {
      const names = nameNestedTypes(
        entries.map((entry) => entry.path),
        (named.get(module) ?? []).map((type) => type.name),
      );
      entries.forEach(({ type, reference }, index) => {
        reference.id = identify(type, names[index] as string).id;
      });
    }
    return [...this.named, ...this.nested.map((entry) => entry.type)];
  }

  private readStructure(schema: Node, site: Site, preserve: boolean): Shape {
    const reference = referenceIn(schema);
    if (reference) return this.resolve(reference);

    const declared = declaredType(schema);
    if (declared !== "object" && declared !== "array") return readScalar(schema, declared);
    const resource = !!schema.find(EMBEDDED)?.flag();
    const values = schema.get("additionalProperties");
    const hasFields = Object.keys(schema.find("properties")?.object() ?? {}).length > 0;
    const closedAndEmpty = site.custom && !preserve && !values.value;
    if (declared === "object" && (hasFields || resource || closedAndEmpty)) {
      const reference: RefShape = { type: "ref", id: "" };
      const type = this.readObject(schema, site, { resource, preserve });
      if (resource) type.embedded = true;
      this.nested.push({ type, path: site.path, reference });
      return reference;
    }

    const checks = readChecks(schema);
    if (declared === "object") {
      const required = schema.get("required").strings().sort();
      return compact({
        type: "map",
        values: values.isObject ? this.readShape(values, site) : ANY,
        mapType: schema.get("x-kubernetes-map-type").choice("atomic", "granular"),
        checks:
          required.length > 0
            ? { ...checks, allOf: [...(checks?.allOf ?? []), { required }] }
            : checks,
      });
    }
    const items = schema.find("items");
    const mapKeys = schema.get("x-kubernetes-list-map-keys").strings();
    return compact({
      type: "array",
      // The server hands an array's preserve-unknown-fields down to its items.
      items: items ? this.readShape(items, site, preserve) : ANY,
      listType: schema.get("x-kubernetes-list-type").choice("atomic", "set", "map"),
      mapKeys: mapKeys.length > 0 ? mapKeys : undefined,
      checks,
    });
  }

  /** CRDs repeat most descriptions many times, so each is kept and searched once. */
  private readProse(schema: Node): Prose {
    const description = schema.find("description")?.text();
    let prose = this.prose.get(description);
    if (!prose) {
      prose = { description, deprecated: deprecationIn(description) };
      this.prose.set(description, prose);
    }
    return prose;
  }

  private readField(name: string, schema: Node, site: Site, { required, resource }: Holder): Field {
    const { description, deprecated } = this.readProse(schema);
    const field: Field = {
      name,
      shape:
        resource && name === "metadata"
          ? metadataShape(schema)
          : this.readFieldShape(name, schema, site),
    };
    if (required.has(name)) field.required = true;
    if (description) field.description = description;
    if (deprecated) field.deprecated = deprecated;
    const patchStrategy = schema.find("x-kubernetes-patch-strategy")?.text();
    if (patchStrategy) field.patchStrategy = patchStrategy;
    const patchMergeKey = schema.find("x-kubernetes-patch-merge-key")?.text();
    if (patchMergeKey) field.patchMergeKey = patchMergeKey;
    return field;
  }

  private readFieldShape(name: string, schema: Node, site: Site): Shape {
    const type = this.depth < MAX_SCHEMA_DEPTH && bareScalarType(schema.value);
    if (type) return { type };
    const { module, path, custom, unpruned } = site;
    return this.readShape(schema, { module, path: [...path, name], custom, unpruned });
  }

  private readObject(
    schema: Node,
    site: Site,
    { resource, preserve }: { resource: boolean; preserve: boolean },
  ): TypeDef {
    const required = new Set(schema.find("required")?.strings());
    const holder = { required, resource };
    const properties = schema.get("properties");
    let fields: Field[] = [];
    for (const name of properties.keys()) {
      fields.push(this.readField(name, properties.get(name), site, holder));
    }
    if (resource) fields = withResourceFields(fields, required, site.path.length > 1);

    let checks = readChecks(schema);
    for (const { name } of fields) required.delete(name);
    if (required.size > 0) {
      checks = { ...checks, allOf: [...(checks?.allOf ?? []), { required: [...required].sort() }] };
    }
    const { description, deprecated } = this.readProse(schema);
    const open =
      preserve || schema.find(PRESERVE)?.flag() || schema.get("additionalProperties").value;
    const type: TypeDef = { id: "", module: site.module, name: "", className: "" } as TypeDef;
    if (description) type.description = description;
    // A nested type's description is its field's, and the field carries the deprecation.
    if (deprecated && site.path.length === 1) type.deprecated = deprecated;
    type.fields = fields;
    if (open) type.open = true;
    const mapType = schema.find("x-kubernetes-map-type")?.choice("atomic", "granular");
    if (mapType) type.mapType = mapType;
    if (checks) type.checks = checks;
    if (site.custom) type.custom = true;
    return type;
  }
}

/** The type of a schema that has nothing but a scalar type and a description, as half of all do. */
function bareScalarType(schema: unknown): ScalarType | undefined {
  if (!isObject(schema)) return undefined;
  for (const key in schema) if (key !== "type" && key !== "description") return undefined;
  const { type } = schema;
  const isScalar =
    type === "string" || type === "boolean" || type === "integer" || type === "number";
  return isScalar ? type : undefined;
}

/** Adds `apiVersion`, `kind` and `metadata`, of which an embedded resource must have the first two. */
function withResourceFields(own: Field[], required: Set<string>, isEmbedded: boolean): Field[] {
  const fields = new Map(own.map((field) => [field.name, field]));
  for (const implicit of implicitResourceFields()) {
    const field = { ...implicit, ...fields.get(implicit.name) };
    if ((isEmbedded && field.name !== "metadata") || required.has(field.name))
      field.required = true;
    fields.set(field.name, field);
  }
  return [...fields.values()].sort((a, b) => compareText(a.name, b.name));
}

function readScalar(schema: Node, type: ScalarType): Shape {
  const format = schema.find("format")?.text();
  const isTime =
    type === "string" && format === "date-time" && !schema.find("enum")?.items().length;
  const shape: Shape = { type: isTime ? "time" : type };
  if (format && format !== type && !isTime) shape.format = format;
  const checks = readChecks(schema);
  if (checks) shape.checks = checks;
  return shape;
}

function identify(type: TypeDef, name: string): TypeDef {
  type.id = `${type.module}/${name}`;
  type.name = name;
  type.className = plainClassName(type.module, name);
  return type;
}

/** OpenAPI v3 wraps a `$ref` in `allOf` to give it a description. */
function referenceIn(schema: Node): Node | undefined {
  const branches = schema.find("allOf")?.items();
  return schema.find("$ref") ?? (branches?.length === 1 ? branches[0]?.find("$ref") : undefined);
}

function declaredType(schema: Node): ScalarType | "object" | "array" {
  if (schema.find("x-kubernetes-int-or-string")?.flag()) return "int-or-string";
  const type = schema
    .find("type")
    ?.choice("object", "array", "string", "integer", "number", "boolean");
  if (type !== "object" && schema.find("format")?.value === "int-or-string") return "int-or-string";
  return type ?? (schema.get("properties").present ? "object" : "any");
}

/** A resource's metadata is always ObjectMeta; a schema can only add conditions to its fields. */
function metadataShape(schema: Node): Shape {
  const { type: _type, ...branch } = referenceIn(schema) ? { type: "" } : readBranch(schema);
  const constrained = Object.keys(branch).length > 0;
  return { type: "ref", id: OBJECT_META, ...(constrained ? { checks: { allOf: [branch] } } : {}) };
}
