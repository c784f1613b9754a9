import {
  acceptsNull,
  type Doc,
  docComment,
  type Field,
  fieldDoc,
  indent,
  isInherited,
  literalType,
  type ModuleFile,
  memberName,
  requiredOnInput,
  type Shape,
  stringLiteral,
  type TypeDef,
  type TypeId,
} from "../kit/index.js";
import type { Direction, Layout } from "./layout.js";
import { alternativeTo } from "./official-sdk.js";

export const PULUMI = { package: "@pulumi/pulumi" };

const SCALARS = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  time: "string",
  "micro-time": "string",
  quantity: "string",
  "int-or-string": "number | string",
  any: "any",
};

/** Writes fields as TypeScript members, for one file and one of the four views of a type. */
export class MemberWriter {
  constructor(
    private readonly layout: Layout,
    private readonly file: ModuleFile,
    private readonly direction: Direction,
    private readonly patch: boolean,
  ) {}

  /** An exported interface with the given fields of a type. */
  interfaceOf(name: string, doc: Doc, owner: TypeDef, fields = owner.fields): string {
    const members = fields.map((field) => fieldDoc(field) + this.member(owner, field));
    // TypeScript takes an interface with no members for any value at all.
    if (owner.open || fields.length === 0) {
      members.push(`[key: string]: ${owner.open ? "any" : "never"};`);
    }
    return `${docComment(doc)}export interface ${name} {\n${indent(members.join("\n"))}\n}`;
  }

  /** The type of a field's value, without the `Input` or `Output` around it. */
  valueOf(owner: TypeDef, field: Field): string {
    return [this.plain(field.shape), alternativeTo(owner, field)].filter(Boolean).join(" | ");
  }

  private member(owner: TypeDef, field: Field): string {
    const name = memberName(field.name);
    const value = this.valueOf(owner, field);
    if (this.direction === "output") return `${name}: ${value};`;
    if (!this.patch && requiredOnInput(field)) return `${name}: ${this.wrap(value)};`;
    if (value === "any") return `${name}?: any;`;
    // An object that leaves such a field out still has the member that all objects inherit.
    const inherited = isInherited(field.name) ? ` | {}[${stringLiteral(field.name)}]` : "";
    const absent =
      takesNull(owner, field) && !/(^|\| )null$/.test(value) ? "null | undefined" : "undefined";
    return `${name}?: ${this.wrap(`${value} | ${absent}`)}${inherited};`;
  }

  private plain(shape: Shape): string {
    const type = this.structure(shape);
    return acceptsNull(shape) && !shape.enum && type !== "any" ? `${type} | null` : type;
  }

  private structure(shape: Shape): string {
    if (shape.enum?.length) return [...new Set(shape.enum.map(literalType))].join(" | ");
    if (shape.type === "ref") return this.reference(shape.id);
    if (shape.type === "map") return `{ [key: string]: ${this.wrap(this.plain(shape.values))} }`;
    if (shape.type !== "array") return SCALARS[shape.type];
    const item = this.wrap(this.plain(shape.items));
    return this.direction === "output" && item.includes("|") ? `(${item})[]` : `${item}[]`;
  }

  private wrap(type: string): string {
    if (this.direction === "output" || type === "any") return type;
    return `${this.file.namespace(PULUMI, "pulumi")}.Input<${type}>`;
  }

  private reference(id: TypeId): string {
    const { layout, direction } = this;
    const name = layout.typeName(id, this.patch);
    const module = layout.moduleOf(id);
    const path = layout.typesPath(module, direction);
    if (path === this.file.path) return name;
    const own = this.file.path === layout.path(module.name);
    const alias = own ? "" : `${module.group.identifier}_`;
    return `${this.file.namespace({ file: path }, `${alias}${direction}s`)}.${name}`;
  }
}

/** In a custom resource, the server reads null as leaving an optional field out. */
function takesNull(owner: TypeDef, field: Field): boolean {
  if (field.shape.nullable) return acceptsNull(field.shape);
  const standard = ["apiVersion", "kind", "metadata"];
  const isResource = standard.every((name) => owner.fields.some((each) => each.name === name));
  return (
    !!owner.custom && !requiredOnInput(field) && !(isResource && standard.includes(field.name))
  );
}
