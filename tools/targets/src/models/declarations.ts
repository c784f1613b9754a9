import {
  apiVersionOf,
  clientNodeAlias,
  docComment,
  type Field,
  fieldDoc,
  indent,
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

const OPEN = "/** Keys beyond the declared fields are kept. */\n[key: string]: any;";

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

class Declarations {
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
      `constructor(init?: ${layout.initName(type)});`,
      ...(kind ? kindStatics(kind, type) : []),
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
    const omitted = own.flatMap((field) => [field.name, clientNodeAlias(type, field) ?? []].flat());
    const heritage = own.length < type.fields.length ? ` extends ${this.rest(type, omitted)}` : "";
    file.add(`export interface ${name}${heritage} ${block(members)}`);
  }

  /** The class's fields, but for those that its `Init` spells out. */
  private rest({ className, custom }: TypeDef, omitted: string[]): string {
    const keys = omitted.map(stringLiteral).join(" | ");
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
    return `${fieldDoc(field)}${memberName(field.name)}${required ? "" : "?"}: ${text};`;
  }

  /** Any value may be assigned, but no literal can supply what the getter promises. */
  private accessors(field: Field): string {
    const [name, text] = [memberName(field.name), this.typeOf(field, "instance")];
    const constructed = `${this.file.symbol(this.layout.runtime, "Constructed")}<${text}>`;
    return `${fieldDoc(field)}get ${name}(): ${constructed} | undefined;\nset ${name}(value: ${text} | undefined);`;
  }

  private aliases(type: TypeDef, side: Side): string[] {
    const renamed = type.fields.filter((field) => clientNodeAlias(type, field));
    return renamed.map((field) => {
      const doc = docComment({ deprecated: `client-node's name for \`${field.name}\`.` });
      return `${doc}${clientNodeAlias(type, field)}?: ${this.typeOf(field, side)};`;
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
  return `{\n${indent(members.join("\n"))}\n}`;
}
