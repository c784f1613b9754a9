// Finds the API's types behind a program's names. It goes by module paths and names, so it works
// with either release of a package installed, and for imports with none.
import type { TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { groupOf } from "@kindsmith/core/model/query";
import { NOTICE } from "@kindsmith/core/sources/package/recognize";
import type TS from "typescript";
import { typeIn, type Upgrade } from "../upgrade.js";
import type { Project } from "./project.js";

export interface Named {
  type: TypeDef;
  /** Whether it has Pulumi's name, not the model's. */
  isResource: boolean;
  isPatch: boolean;
}

/** The official SDKs name modules and types as generated packages do. */
const OFFICIAL = /@pulumi\/kubernetes|@kubernetes\/client-node/;
const VERSION = /^v\d+((alpha|beta)\d+)?$/;

export class Names {
  private readonly byName = new Map<string, Named[]>();

  constructor(
    private readonly project: Project,
    private readonly upgrade: Upgrade,
  ) {
    const types = Object.values(upgrade.old.types);
    for (const suffix of ["", "Init", "Args", "Patch", "PatchArgs"]) {
      for (const type of types) {
        const named = { type, isResource: true, isPatch: suffix.startsWith("Patch") };
        if (suffix !== "Init") append(this.byName, type.name + suffix, named);
        if (suffix === "" || suffix === "Init")
          append(this.byName, type.className + suffix, { ...named, isResource: false });
      }
    }
  }

  /** All that a name may stand for, wherever it comes from. */
  candidates(name: string): Named[] {
    return this.byName.get(name) ?? [];
  }

  /** @param path a module's path, and the namespaces in it that lead to the name */
  private find(path: string[], name: string): Named | undefined {
    const at = path.findLastIndex((part) => VERSION.test(part));
    const [group = "", version] = at > 0 ? path.slice(at - 1) : [];
    const all = this.candidates(name);
    if (!version) return all.find(({ isResource }) => !isResource);
    const inVersion = all.filter(({ type }) => type.module.endsWith(`/${version}`));
    const plain = (text: string) => text.replace(/\W/g, "_");
    return (
      inVersion.find(({ type }) => plain(groupOf(type.module)) === plain(group)) ??
      inVersion.find(({ type }) => !type.custom && type.module.startsWith(`${group}.`))
    );
  }

  /** Whether a module is a generated package's, or cannot be found and so may be one. */
  mayBeGenerated(specifier: TS.StringLiteralLike): boolean {
    const file = this.project.fileOf(specifier);
    return file ? isGenerated(file) : !specifier.text.startsWith("node:");
  }

  /** The type that a name such as `V1Pod` or `k8s.apps.v1.Deployment` stands for. */
  classOf(node: TS.Node): Named | undefined {
    const path = this.importedAs(node);
    const name = path?.pop();
    return (path && name && this.find(path, name)) || this.ofSymbol(this.project.symbolOf(node));
  }

  private importedAs(node: TS.Node): string[] | undefined {
    const { ts } = this.project;
    if (ts.isPropertyAccessExpression(node))
      return this.importedAs(node.expression)?.concat(node.name.text);
    if (ts.isQualifiedName(node)) return this.importedAs(node.left)?.concat(node.right.text);
    const declaration =
      ts.isImportSpecifier(node) || ts.isExportSpecifier(node)
        ? node
        : this.project.localSymbolOf(node)?.declarations?.[0];
    const statement = ts.findAncestor(
      declaration,
      (each) => ts.isImportDeclaration(each) || ts.isExportDeclaration(each),
    );
    const specifier = (statement as TS.ImportDeclaration | undefined)?.moduleSpecifier;
    if (
      !declaration ||
      !specifier ||
      !ts.isStringLiteral(specifier) ||
      !this.mayBeGenerated(specifier)
    )
      return undefined;
    const isNamed = ts.isImportSpecifier(declaration) || ts.isExportSpecifier(declaration);
    const name = isNamed ? [(declaration.propertyName ?? declaration.name).text] : [];
    return [...specifier.text.split("/"), ...name];
  }

  private ofSymbol(symbol: TS.Symbol | undefined): Named | undefined {
    const declaration = symbol?.declarations?.[0];
    return declaration && this.ofDeclaration(declaration, symbol.name);
  }

  private ofDeclaration(declaration: TS.Node, name: string): Named | undefined {
    const file = declaration.getSourceFile();
    if (!this.byName.has(name) || !isGenerated(file)) return undefined;
    const path = file.fileName
      .replace(/\.d\.m?ts$/, "")
      .split("/")
      .slice(-3);
    const spaces: string[] = [];
    for (let { parent } = declaration; parent; parent = parent.parent)
      if (this.project.ts.isModuleDeclaration(parent)) spaces.unshift(parent.name.text);
    return this.find([...path, ...spaces], name);
  }

  /** The API's type behind one of the compiler's, which may be optional, mapped or an `Input`. */
  ofType(type: TS.Type | undefined): Named | undefined {
    if (!type) return undefined;
    if (type.isUnionOrIntersection()) {
      for (const each of type.types) {
        const found = this.ofType(each);
        if (found) return found;
      }
      return undefined;
    }
    const { ts } = this.project;
    const own = this.ofSymbol(type.symbol);
    const declaration = type.symbol?.declarations?.[0];
    if (own || !declaration || !ts.isMappedTypeNode(declaration)) return own;
    for (const property of type.getProperties()) {
      const owner = property.declarations?.[0]?.parent;
      const name =
        owner && (ts.isClassDeclaration(owner) || ts.isInterfaceDeclaration(owner)) && owner.name;
      const found = name && this.ofDeclaration(owner, name.text);
      if (found) return { ...found, isPatch: true };
    }
    return undefined;
  }

  /** The API's type of an expression. Equal types share a class, so its path is the better guide. */
  ofExpression(expression: TS.Node): TypeDef | undefined {
    const { ts, checker } = this.project;
    const node = this.project.bare(expression);
    if (ts.isPropertyAccessExpression(node)) {
      const holder = this.ofExpression(node.expression);
      const inner = holder && typeIn(this.upgrade.old, holder, node.name.text);
      const { shape } = holder?.fields.find(({ name }) => name === node.name.text) ?? {};
      if (inner && shape?.type === "ref") return inner;
    }
    const type = checker.getNonNullableType(checker.getTypeAtLocation(expression));
    // A Pulumi output has the properties of its value.
    const isOutput = type.aliasSymbol?.name === "Output";
    const found = this.ofType(isOutput ? type.aliasTypeArguments?.[0] : type);
    const own = (found ?? this.ofType(checker.getBaseConstraintOfType(type)))?.type;
    // A value is what it was, whatever it is asserted to be.
    return own ?? (node === expression ? undefined : this.ofExpression(node));
  }

  /** The kind of the client's `resource(V1Pod)`. */
  ofResource(expression: TS.Node): Named | undefined {
    const type = this.project.checker.getTypeAtLocation(expression);
    const parts = type.isIntersection() ? type.types : [type];
    const calls = parts.find(({ symbol }) => /^(ObjectCalls|Resource)$/.test(symbol?.name ?? ""));
    const model = (calls as TS.TypeReference | undefined)?.typeArguments ?? type.aliasTypeArguments;
    const isResource = calls || type.aliasSymbol?.name === "Resource";
    return isResource ? this.ofSymbol(model?.[0]?.symbol) : undefined;
  }
}

export function isGenerated({ text, fileName }: TS.SourceFile): boolean {
  return text.startsWith(NOTICE) || OFFICIAL.test(fileName);
}
