import type TS from "typescript";
import {
  type DeclarationFile,
  type DeclarationFiles,
  type Meaning,
  memberOf,
} from "./declaration-files.js";

/** A piece of syntax, with the file in which its names resolve. */
export interface Located<T extends TS.Node = TS.Node> {
  node: T;
  file: DeclarationFile;
}

export interface Member extends Located<TS.TypeElement | TS.ClassElement> {
  /** Whether it also takes null if it is optional, though its syntax does not say so. */
  orNull?: boolean;
}

/** The runtime's mapped type, from which a custom resource's `Init` inherits its plain fields. */
const NULL_IF_OPTIONAL = "NullIfOptional";

/** The members of an object type, with those that it inherits from types of the same package. */
export interface ObjectBody {
  members: Member[];
  /** The bases that cannot be spelled out. */
  bases: Located<TS.ExpressionWithTypeArguments>[];
}

/** Follows references between types to the syntax that defines them. */
export class TypeDefinitions {
  private readonly ts: typeof TS;
  private readonly bodies = new Map<TS.Node, ObjectBody>();

  constructor(private readonly files: DeclarationFiles) {
    this.ts = files.ts;
  }

  /** What a possibly qualified name means. */
  meaningOf(name: TS.Node, file: DeclarationFile, owner?: Meaning): Meaning {
    const { ts } = this;
    if (ts.isQualifiedName(name)) {
      return memberOf(this.meaningOf(name.left, file, owner), name.right.text);
    }
    if (ts.isPropertyAccessExpression(name)) {
      return memberOf(this.meaningOf(name.expression, file), name.name.text);
    }
    const { text = "" } = name as TS.Identifier;
    return owner ? memberOf(owner, text) : file.lookUp(text);
  }

  /** What a reference names, whatever its type arguments. Undefined for any other syntax. */
  referenced({ node, file }: Located): Meaning | undefined {
    const { ts } = this;
    if (ts.isTypeReferenceNode(node)) return this.meaningOf(node.typeName, file);
    if (ts.isExpressionWithTypeArguments(node)) return this.meaningOf(node.expression, file);
    if (!ts.isImportTypeNode(node)) return undefined;
    const module = this.files.resolve(file.path, this.stringsIn(node.argument)?.[0] ?? "");
    return node.qualifier ? this.meaningOf(node.qualifier, file, module) : module;
  }

  /** The type that `Table["key"]` picks, where the table is spelled out. */
  picked({ node, file }: Located): Located | undefined {
    if (!this.ts.isIndexedAccessTypeNode(node)) return undefined;
    const [key, other] = this.stringsIn(node.indexType) ?? [];
    if (key === undefined || other !== undefined) return undefined;
    const body = this.bodyOf({ node: node.objectType, file });
    const member = body?.members.findLast(({ node }) => this.nameOf(node) === key);
    if (!member || !this.ts.isPropertySignature(member.node)) return undefined;
    return member.node.type && { node: member.node.type, file: member.file };
  }

  /** The members of a type that is an object, or names one. */
  bodyOf(type: Located): ObjectBody | undefined {
    const { ts } = this;
    const { node, file } = type;
    if (ts.isTypeLiteralNode(node)) {
      return this.remember(node, () => ({
        members: node.members.map((member) => ({ node: member, file })),
        bases: [],
      }));
    }
    if (ts.isIntersectionTypeNode(node) && node.types.every(ts.isTypeLiteralNode)) {
      const members = node.types.flatMap((part) => [...(part as TS.TypeLiteralNode).members]);
      return { members: members.map((member) => ({ node: member, file })), bases: [] };
    }
    const picked = this.picked(type);
    if (picked) return this.bodyOf(picked);
    const meaning = this.referenced(type);
    const [subject, keys] = (node as TS.TypeReferenceNode).typeArguments ?? [];
    if (!meaning || !subject) return meaning && this.bodyOfDeclared(meaning);

    if (this.isNullIfOptional(meaning)) {
      const body = this.bodyOf({ node: subject, file });
      return body && { ...body, members: body.members.map((each) => ({ ...each, orNull: true })) };
    }
    // openapi-typescript's object with no fields.
    if (isGlobal(meaning, "Record") && keys?.kind === ts.SyntaxKind.NeverKeyword) {
      return subject.kind === ts.SyntaxKind.StringKeyword ? { members: [], bases: [] } : undefined;
    }
    const omitted = isGlobal(meaning, "Omit") && keys && this.stringsIn(keys);
    const whole = omitted && this.bodyOf({ node: subject, file });
    if (!omitted || !whole) return undefined;
    const members = whole.members.filter(({ node }) => !omitted.includes(this.nameOf(node) ?? ""));
    return { ...whole, members };
  }

  /** The instance side of a class, an interface or both, or of an alias of an object type. */
  bodyOfDeclared(meaning: Meaning): ObjectBody | undefined {
    const { ts } = this;
    if (!("declarations" in meaning)) return undefined;
    const { declarations, file } = meaning;
    const alias = declarations.find(ts.isTypeAliasDeclaration);
    if (alias) return this.bodyOf({ node: alias.type, file });
    const parts = declarations.filter(
      (d) => ts.isInterfaceDeclaration(d) || ts.isClassDeclaration(d),
    );
    if (!parts[0]) return undefined;
    return this.remember(parts[0], () => {
      const inherited = parts.flatMap((part) =>
        this.basesOf(part).map((node) => ({ part, node, body: this.bodyOf({ node, file }) })),
      );
      const own = parts
        .flatMap((part) => [...part.members])
        .filter((member) => !this.isStatic(member) && !ts.isConstructorDeclaration(member));
      const overridden = new Set(own.map((member) => this.nameOf(member) ?? member));
      return {
        members: [
          ...inherited
            .flatMap(({ body }) => body?.members ?? [])
            .filter(({ node }) => !overridden.has(this.nameOf(node) ?? node)),
          ...own.map((node) => ({ node, file })),
        ],
        // A class's base is told of with the class, so that its instances equal a like interface.
        bases: inherited.flatMap(
          ({ part, node, body }) =>
            body?.bases ?? (ts.isClassDeclaration(part) ? [] : [{ node, file }]),
        ),
      };
    });
  }

  basesOf(part: TS.InterfaceDeclaration | TS.ClassDeclaration): TS.ExpressionWithTypeArguments[] {
    const { ExtendsKeyword } = this.ts.SyntaxKind;
    return [...(part.heritageClauses?.find(({ token }) => token === ExtendsKeyword)?.types ?? [])];
  }

  nameOf(member: TS.NamedDeclaration): string | undefined {
    const { name } = member;
    if (!name || !this.ts.isComputedPropertyName(name)) return (name as TS.Identifier)?.text;
    const { expression } = name;
    if (this.ts.isStringLiteral(expression)) return expression.text;
    const symbol = this.ts.isPropertyAccessExpression(expression) ? expression.name : expression;
    return `[${(symbol as TS.Identifier).text}]`;
  }

  isStatic(member: TS.Node): boolean {
    return this.hasModifier(member, this.ts.SyntaxKind.StaticKeyword);
  }

  hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
    return !!(node as TS.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind);
  }

  /** A standalone package declares it, and any other imports it from the runtime or from its base. */
  private isNullIfOptional(meaning: Meaning): boolean {
    if ("external" in meaning)
      return new RegExp(`/runtime(/v1)?\\.${NULL_IF_OPTIONAL}$`).test(meaning.external);
    return (
      "declarations" in meaning &&
      meaning.file.path.includes("/_vendor/") &&
      meaning.declarations.some((each) => this.nameOf(each) === NULL_IF_OPTIONAL)
    );
  }

  /** The values of a type that is a string literal or a union of them. */
  private stringsIn(node: TS.Node): string[] | undefined {
    const { ts } = this;
    const texts = (ts.isUnionTypeNode(node) ? [...node.types] : [node]).map((part) =>
      ts.isLiteralTypeNode(part) && ts.isStringLiteral(part.literal)
        ? part.literal.text
        : undefined,
    );
    return texts.includes(undefined) ? undefined : (texts as string[]);
  }

  private remember(node: TS.Node, read: () => ObjectBody): ObjectBody {
    if (!this.bodies.has(node)) {
      // A type that inherits from itself sees an empty base.
      this.bodies.set(node, { members: [], bases: [] });
      this.bodies.set(node, read());
    }
    return this.bodies.get(node) as ObjectBody;
  }
}

function isGlobal(meaning: Meaning, name: string): boolean {
  return "external" in meaning && [name, `globalThis.${name}`].includes(meaning.external);
}
