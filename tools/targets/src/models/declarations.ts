import {
  apiVersionOf,
  clientNodeAlias,
  docComment,
  type Field,
  fieldDoc,
  indent,
  isExtensible,
  isInherited,
  type Kind,
  leafOf,
  ModuleFile,
  memberName,
  type OutputFile,
  requiredByClientNode,
  requiredOnInput,
  stringLiteral,
  type TypeDef,
} from "../kit/index.js";
import { type Layout, WIDENED } from "./layout.js";
import { type Side, typeMembers } from "./type-expressions.js";
import { addTypeFacts } from "./type-facts.js";

const OPEN = indent("/** Keys beyond the declared fields are kept. */\n[key: string]: any;");

/** A module's declarations: for each type a class, and the `Init` that its constructor takes. */
export function declarationModule(layout: Layout, module: string): OutputFile {
  const types = layout.originalsIn(module);
  const names = types.flatMap((type) => [type.className, layout.initName(type)]);
  const file = new ModuleFile(layout.pathOf(module), "d.ts", names);
  const writer = new Declarations(layout, file);
  for (const type of types) {
    writer.addClass(type);
    writer.addInit(type);
    for (const copy of layout.copiesOf(type)) {
      file.exportAlias(type.className, copy.className);
      file.exportAlias(layout.initName(type), layout.initName(copy));
    }
  }
  addTypeFacts(file, layout, types);
  return file.render();
}

/** Each member of a class or an interface is made with its indentation. */
class Declarations {
  private readonly docs = new Map<string | undefined, string>();

  constructor(
    private readonly layout: Layout,
    private readonly file: ModuleFile,
  ) {}

  addClass(type: TypeDef): void {
    const { layout, file } = this;
    const guarded = type.fields.filter((field) => isGuarded(type, field));
    const kind = layout.kindOf(type);
    const members = [
      ...type.fields
        .filter((f) => !guarded.includes(f))
        .map((f) => this.property(type, f, "instance")),
      ...this.aliases(type, "instance"),
      ...(type.open ? [OPEN] : []),
      `  constructor(init?: ${layout.initName(type)});`,
      ...(kind ? [indent(kindStatics(kind, type).join("\n"))] : []),
    ];
    // A description that several fields share a type with would be wrong for all but one of them.
    const shared = layout.copiesOf(type).some((copy) => copy.description !== type.description);
    const doc = docComment(shared ? { deprecated: type.deprecated } : type);
    const base = file.symbol(layout.runtime, "Model");
    file.add(`${doc}export declare class ${type.className} extends ${base} ${block(members)}`);
    // The compiler leaves a class's accessors out of a spread copy's type, but not an interface's.
    const accessors = guarded.map((field) => this.accessors(field));
    if (accessors.length > 0) file.add(`export interface ${type.className} ${block(accessors)}`);
  }

  addInit(type: TypeDef): void {
    const { layout, file } = this;
    const name = layout.initName(type);
    if (!layout.isWidened(type.id)) {
      file.add(`export type ${name} = ${type.className};`);
      return;
    }
    // Only the fields that differ stand again, which keeps most descriptions from being repeated.
    // Omit would reduce an open type to its index signature.
    const own = type.open ? type.fields : type.fields.filter((field) => this.differs(type, field));
    const members = [
      ...own.map((field) => this.property(type, field, "init")),
      ...this.aliases(type, "init"),
      ...(type.open ? [OPEN] : []),
    ];
    const heritage = own.length < type.fields.length ? ` extends ${this.rest(type, own)}` : "";
    file.add(`export interface ${name}${heritage} ${block(members)}`);
  }

  /** The class's fields, but for those that its `Init` spells out. */
  private rest(type: TypeDef, omitted: Field[]): string {
    const { className, custom } = type;
    const names = omitted.map((field) => {
      const alias = clientNodeAlias(type, field);
      return stringLiteral(field.name) + (alias ? ` | ${stringLiteral(alias)}` : "");
    });
    const keys = names.join(" | ");
    const rest = keys ? `${this.file.global("Omit")}<${className}, ${keys}>` : className;
    return custom ? `${this.file.symbol(this.layout.runtime, "NullIfOptional")}<${rest}>` : rest;
  }

  private differs(type: TypeDef, field: Field): boolean {
    const leaf = leafOf(field.shape);
    if (clientNodeAlias(type, field) || requiredByClientNode(type, field)) return true;
    return leaf.type === "ref" ? this.layout.isWidened(leaf.id) : WIDENED.has(leaf.type);
  }

  private typeOf(field: Field, side: Side): string {
    return typeMembers(field.shape, side, this.layout, this.file).join(" | ");
  }

  private property(type: TypeDef, field: Field, side: Side): string {
    const required =
      requiredOnInput(field) || (side === "instance" && requiredByClientNode(type, field));
    let text = this.typeOf(field, side);
    if (!required && isInherited(field.name)) {
      text += ` | ${this.file.global("Object")}[${stringLiteral(field.name)}]`;
    }
    if (!required && side === "init" && type.custom && !field.shape.nullable) text += " | null";
    if (!required && isGuarded(type, field)) text += " | undefined";
    return `${this.docOf(field)}  ${memberName(field.name)}${required ? "" : "?"}: ${text};`;
  }

  /** CRDs repeat most descriptions many times, so one that has no tags is laid out once. */
  private docOf(field: Field): string {
    const { description, deprecated, shape } = field;
    if (deprecated || shape.default !== undefined || isExtensible(field))
      return indent(fieldDoc(field));
    let doc = this.docs.get(description);
    if (doc === undefined) {
      doc = indent(fieldDoc(field));
      this.docs.set(description, doc);
    }
    return doc;
  }

  /** Any value may be assigned, but no literal can supply what the getter promises. */
  private accessors(field: Field): string {
    const [name, text] = [memberName(field.name), this.typeOf(field, "instance")];
    const constructed = `${this.file.symbol(this.layout.runtime, "Constructed")}<${text}>`;
    return `${this.docOf(field)}  get ${name}(): ${constructed} | undefined;\n  set ${name}(value: ${text} | undefined);`;
  }

  private aliases(type: TypeDef, side: Side): string[] {
    const renamed = type.fields.filter((field) => clientNodeAlias(type, field));
    return renamed.map((field) => {
      const doc = docComment({ deprecated: `client-node's name for \`${field.name}\`.` });
      return indent(`${doc}${clientNodeAlias(type, field)}?: ${this.typeOf(field, side)};`);
    });
  }
}

/** Whether a literal with this field must not compile. List metadata is never sent, so is spared. */
function isGuarded(type: TypeDef, field: Field): boolean {
  return clientNodeAlias(type, field) !== undefined && type.module !== "meta/v1";
}

function kindStatics(kind: Kind, type: TypeDef): string[] {
  const { group, version, resource } = kind;
  const values = {
    apiVersion: apiVersionOf(kind),
    kind: kind.kind,
    group,
    version,
    ...(resource && { plural: resource.plural, scope: resource.scope }),
  };
  // A kind that gains a subresource gains a member, and no member changes its type.
  const has = (subresource: string) => resource?.subresources.includes(subresource);
  return [
    ...Object.entries(values).map(
      ([key, value]) => `static readonly ${key}: ${stringLiteral(value)};`,
    ),
    ...(resource ? ["static readonly subresources: readonly string[];"] : []),
    ...(has("scale") ? ["static readonly hasScale: true;"] : []),
    ...(has("status") ? ["static readonly hasStatus: true;"] : []),
    "/** Whether a value has this group, version and kind. */",
    `static is(value: unknown): value is ${type.className};`,
  ];
}

function block(members: string[]): string {
  return `{\n${members.join("\n")}\n}`;
}
