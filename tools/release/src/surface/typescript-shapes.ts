import type TS from "typescript";
import type { DeclarationFile, DeclarationFiles, Export, Meaning } from "./declaration-files.js";
import { type Graph, type Members, optional, provided, required } from "./graph.js";
import { type Located, type ObjectBody, TypeDefinitions } from "./type-definitions.js";
import { isTypeParameter, shorterFormName, typeParameterName } from "./type-parameters.js";
import { EXTENSIBLE } from "./views.js";

type Declared = Extract<Meaning, { declarations: unknown }>;

/** The type parameters in scope, the outermost first. One that is left at its default has a shape. */
type Scope = { name: string; shape?: number }[];

/** Pulumi's output types, which consumers read and never build. */
const OUTPUTS = /(?:^|\/)output\.d\.ts$/;

/** openapi-typescript's look-up tables, by how many levels deep they are tables. */
const TABLES = new Map([
  ["paths", 1],
  ["operations", 1],
  ["components", 2],
]);

/** Turns declarations into shapes. Comments, names of parameters and aliases leave no trace. */
export class TypeScriptShapes {
  private readonly ts: typeof TS;
  private readonly definitions: TypeDefinitions;
  private readonly kindNames: Map<number, string>;

  constructor(
    private readonly graph: Graph,
    files: DeclarationFiles,
  ) {
    this.ts = files.ts;
    this.definitions = new TypeDefinitions(files);
    // The numbers, and the markers of their ranges, differ between versions of the compiler.
    const kinds = Object.entries(this.ts.SyntaxKind).filter(
      ([name]) => !/^(First|Last|\d)/.test(name),
    );
    this.kindNames = new Map(kinds.map(([name, kind]) => [kind as number, name]));
  }

  exportsOf(file: DeclarationFile): Members {
    return new Map(
      [...file.exports()].map(([name, get]) => [name, provided(this.exported(get()))]),
    );
  }

  private exported({ meaning, typeOnly }: Export): number {
    return (typeOnly ? undefined : this.value(meaning)) ?? this.named(meaning);
  }

  /** A name's meaning as a value, with its type as a member. Undefined if it is only a type. */
  private value(meaning: Meaning): number | undefined {
    if (!("declarations" in meaning)) return undefined;
    const { ts, graph, definitions } = this;
    const { declarations, file } = meaning;
    const isType = (node: TS.Node) =>
      ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
    const values = declarations.filter((node) => !isType(node));
    if (values.length === 0) return undefined;
    const own = values.find(ts.isClassDeclaration);
    const build = (scope: Scope, members: Members) => {
      if (own || declarations.some(isType)) members.set("prototype", provided(this.named(meaning)));
      if (own) {
        const statics = own.members.filter(
          (m) => definitions.isStatic(m) || ts.isConstructorDeclaration(m),
        );
        this.addMembers(
          members,
          statics.map((node) => ({ node, file })),
          scope,
          1,
        );
        for (const node of definitions.basesOf(own)) {
          members.set("extends", provided(this.type({ node, file }, scope)));
        }
      }
      values.forEach((node, index) => {
        if (node !== own) members.set(`(${index})`, provided(this.member({ node, file }, [])));
      });
      // A class's type parameters are told of with its instances.
      return graph.add("value", new Map([...members].filter(([name]) => !isTypeParameter(name))));
    };
    return graph.defer(declarations, () => this.generic(own?.typeParameters, file, [], build));
  }

  /** A name's meaning as a type or a module. */
  private named(meaning: Meaning): number {
    const { graph } = this;
    if ("external" in meaning) return graph.add(meaning.external.replace(/^globalThis\./, ""));
    if ("module" in meaning) {
      return graph.defer(meaning.module, () => graph.add("module", this.exportsOf(meaning.module)));
    }
    return graph.defer(meaning.declarations[0], () => this.declared(meaning));
  }

  private declared(meaning: Declared): number {
    const { declarations, file } = meaning;
    const [first] = declarations as [TS.InterfaceDeclaration];
    const alias = declarations.find(this.ts.isTypeAliasDeclaration);
    const { typeParameters } = alias ?? first;
    const depth = TABLES.get(first.name?.text) ?? 0;
    const body = alias ? undefined : this.definitions.bodyOfDeclared(meaning);
    return this.generic(typeParameters, file, [], (scope, members) => {
      let shape: number;
      if (alias) shape = this.aliased({ node: alias, file }, scope, depth);
      else if (body) shape = this.object(body, scope, depth);
      else shape = this.value(meaning) as number;
      if (members.size === 0) return shape;
      return this.graph.add("generic", members.set("0", required(shape)));
    });
  }

  private aliased({ node, file }: Located<TS.TypeAliasDeclaration>, scope: Scope, tables: number) {
    const shapeOf = (type: TS.Node) => this.type({ node: type, file }, scope, tables);
    if (!this.ts.isUnionTypeNode(node.type) || !file.hasTag(node, "extensible")) {
      return shapeOf(node.type);
    }
    const members: Members = new Map(
      node.type.types.map((type, index) => [String(index), required(shapeOf(type))]),
    );
    return this.graph.add("union", members.set(EXTENSIBLE, provided(this.graph.add("tag"))));
  }

  /** @param tables how many levels of object types are read and never built */
  private type(type: Located, outer: Scope, tables = 0): number {
    const { ts, graph, definitions } = this;
    const { node, file } = type;
    const scope = [...outer, ...this.boundIn(node)];
    const part = (child: TS.Node) => this.type({ node: child, file }, scope, tables);

    if (ts.isParenthesizedTypeNode(node)) return part(node.type);
    if (ts.isUnionTypeNode(node)) return this.union(node.types, part);
    const applied = ts.isTypeReferenceNode(node) && node.typeArguments;
    if (ts.isTypeLiteralNode(node) || ts.isIntersectionTypeNode(node) || applied) {
      const body = definitions.bodyOf(type);
      if (body) return this.object(body, scope, tables);
    }
    if (ts.isIntersectionTypeNode(node)) return graph.set("intersection", node.types.map(part));
    if (ts.isFunctionLike(node)) return this.signature(node, file, scope);
    if (ts.isTypeQueryNode(node)) {
      const meaning = definitions.meaningOf(node.exprName, file);
      return graph.list("typeof", [this.exported({ meaning, typeOnly: false })]);
    }
    if (ts.isTypePredicateNode(node)) return graph.list("is", node.type ? [part(node.type)] : []);
    const variable = ts.isTypeReferenceNode(node) ? node.typeName : node;
    const parameter =
      ts.isIdentifier(variable) && scope.findLast(({ name }) => name === variable.text);
    if (parameter) {
      const open = scope.filter(({ shape }) => shape === undefined);
      return parameter.shape ?? graph.add(`T${open.indexOf(parameter)}`);
    }
    const picked = definitions.picked(type);
    if (picked) return graph.defer(picked.node, () => this.type(picked, []));
    const meaning = definitions.referenced(type);
    if (meaning) {
      const args = (node as TS.TypeReferenceNode).typeArguments?.map(part);
      return args ? graph.list("apply", [this.named(meaning), ...args]) : this.named(meaning);
    }
    if (ts.isLiteralTypeNode(node)) return part(node.literal);

    const parts: number[] = [];
    ts.forEachChild(node, (child) => void parts.push(part(child)));
    const { text, operator } = node as { text?: string; operator?: number };
    const form = [this.kindNames.get(node.kind), text ?? this.kindNames.get(operator ?? -1)];
    return graph.list(form.join(" ").trim(), parts);
  }

  private union(types: readonly TS.Node[], shapeOf: (type: TS.Node) => number): number {
    const any = types.find(({ kind }) => kind === this.ts.SyntaxKind.AnyKeyword);
    return any ? shapeOf(any) : this.graph.set("union", types.map(shapeOf));
  }

  /** The shape that a type would have with `| null` written after it. */
  private orNull({ node, file }: Located, scope: Scope): number {
    const { ts } = this;
    const isNull = (type: TS.Node) =>
      ts.isLiteralTypeNode(type) && type.literal.kind === ts.SyntaxKind.NullKeyword;
    const types = ts.isUnionTypeNode(node) ? [...node.types] : [node];
    if (!types.some(isNull)) types.push(ts.factory.createLiteralTypeNode(ts.factory.createNull()));
    return this.union(types, (type) => this.type({ node: type, file }, scope));
  }

  /** The type parameters that a mapped or conditional type brings in. */
  private boundIn(node: TS.Node): Scope {
    const { ts } = this;
    if (ts.isMappedTypeNode(node)) return [{ name: node.typeParameter.name.text }];
    if (!ts.isConditionalTypeNode(node)) return [];
    const inferred: Scope = [];
    const visit = (child: TS.Node): void => {
      if (ts.isInferTypeNode(child)) inferred.push({ name: child.typeParameter.name.text });
      ts.forEachChild(child, visit);
    };
    visit(node.extendsType);
    return inferred;
  }

  private object({ members, bases }: ObjectBody, scope: Scope, tables: number): number {
    const result: Members = new Map();
    this.addMembers(result, members, scope, tables);
    bases.forEach((base, index) => {
      result.set(`extends ${index}`, required(this.type(base, scope)));
    });
    return this.graph.add("object", result);
  }

  private addMembers(into: Members, members: ObjectBody["members"], scope: Scope, tables: number) {
    const { ts, definitions } = this;
    for (const member of members) {
      const { node, file } = member;
      const { questionToken, type } = node as TS.PropertySignature;
      const hidden = definitions.hasModifier(node, ts.SyntaxKind.PrivateKeyword);
      // Such a member only says that a key is absent.
      const absent =
        type?.kind === ts.SyntaxKind.NeverKeyword &&
        (questionToken || ts.isIndexSignatureDeclaration(node));
      if (hidden || absent) continue;
      const isProvided =
        tables > 0 ||
        OUTPUTS.test(file.path) ||
        ts.isIndexSignatureDeclaration(node) ||
        ts.isAccessor(node) ||
        ts.isMethodDeclaration(node) ||
        (ts.isPropertyDeclaration(node) &&
          definitions.hasModifier(node, ts.SyntaxKind.ReadonlyKeyword));
      const presence = questionToken ? optional : isProvided ? provided : required;
      let name = definitions.nameOf(node) ?? `(${this.kindNames.get(node.kind)})`;
      // Overloads, and an accessor's two halves, share a name.
      while (into.has(name)) name += "'";
      const shape =
        member.orNull && questionToken && type
          ? this.orNull({ node: type, file }, scope)
          : this.member(member, scope, Math.max(tables - 1, 0));
      into.set(name, presence(shape));
    }
  }

  private member({ node, file }: Located, scope: Scope, tables = 0): number {
    if (this.ts.isFunctionLike(node)) return this.signature(node, file, scope);
    const { type, initializer } = node as TS.PropertyDeclaration;
    const given = this.ts.isEnumDeclaration(node) ? node : (type ?? initializer);
    return given ? this.type({ node: given, file }, scope, tables) : this.graph.add("AnyKeyword");
  }

  private signature(node: TS.SignatureDeclaration, file: DeclarationFile, outer: Scope): number {
    return this.generic(node.typeParameters, file, outer, (scope, members) => {
      node.parameters.forEach((parameter, index) => {
        const presence = parameter.questionToken || parameter.dotDotDotToken ? optional : required;
        const name = `${parameter.dotDotDotToken ? "rest " : ""}argument ${index + 1}`;
        members.set(name, presence(this.member({ node: parameter, file }, scope)));
      });
      if (node.type) members.set("result", required(this.type({ node: node.type, file }, scope)));
      return this.graph.add(
        this.ts.isConstructorTypeNode(node) ? "constructor" : "function",
        members,
      );
    });
  }

  /**
   * Builds a shape that may have type parameters, with a shorter form for each default.
   *
   * @param build is given the members that stand for the type parameters, and adds its own
   * @param count how many of the parameters stay open, while the rest take their defaults
   */
  private generic(
    parameters: readonly TS.TypeParameterDeclaration[] = [],
    file: DeclarationFile,
    outer: Scope,
    build: (scope: Scope, members: Members) => number,
    count = parameters.length,
  ): number {
    const scope: Scope = [
      ...outer,
      ...parameters.slice(0, count).map(({ name }) => ({ name: name.text })),
    ];
    const shapeOf = (node: TS.Node | undefined) =>
      node ? this.type({ node, file }, scope) : this.graph.add("UnknownKeyword");
    const members: Members = new Map();
    parameters.forEach(({ name, constraint, default: fallback }, index) => {
      if (index >= count) {
        scope.push({ name: name.text, shape: shapeOf(fallback) });
        return;
      }
      const bound = this.graph.list("bound", [shapeOf(constraint), shapeOf(fallback)]);
      members.set(typeParameterName(index), fallback ? optional(bound) : required(bound));
      if (fallback && count === parameters.length) {
        const shorter = this.generic(parameters, file, outer, build, index);
        members.set(shorterFormName(index), provided(shorter));
      }
    });
    return build(scope, members);
  }
}
