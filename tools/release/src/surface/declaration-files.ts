import { posix } from "node:path";
import type TS from "typescript";
import type { PackageFiles } from "./package-files.js";

/** What a name stands for. */
export type Meaning =
  | { declarations: TS.Declaration[]; file: DeclarationFile }
  | { module: DeclarationFile }
  /** Another package's export, or a global. */
  | { external: string };

export interface Export {
  meaning: Meaning;
  typeOnly: boolean;
}

/** A package's declaration files, each parsed once. Names resolve by syntax, with no checker. */
export class DeclarationFiles {
  private readonly parsed = new Map<string, DeclarationFile>();

  constructor(
    readonly ts: typeof TS,
    private readonly files: PackageFiles,
  ) {}

  get(path: string): DeclarationFile {
    let file = this.parsed.get(path);
    if (!file) {
      const { ts } = this;
      const source = ts.createSourceFile(path, this.files.text(path), {
        languageVersion: ts.ScriptTarget.Latest,
        jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
      });
      file = new DeclarationFile(this, source, source.statements);
      this.parsed.set(path, file);
    }
    return file;
  }

  /** The module that a file imports by this specifier. */
  resolve(from: string, specifier: string): Meaning {
    if (!specifier.startsWith(".")) return { external: specifier };
    const base = posix.join(posix.dirname(from), specifier);
    const path = [
      base.replace(/\.([cm]?)js$/, ".d.$1ts"),
      `${base}.d.ts`,
      `${base}/index.d.ts`,
    ].find((candidate) => /\.d\.[cm]?ts$/.test(candidate) && this.files.has(candidate));
    return path ? { module: this.get(path) } : { external: `missing ${base}` };
  }
}

/** One module, or one namespace in it. */
export class DeclarationFile {
  private readonly locals = new Map<string, () => Meaning>();
  private readonly declared = new Map<string, TS.Declaration[]>();
  private readonly named = new Map<string, () => Export>();
  private readonly stars: { from: () => Meaning; typeOnly: boolean }[] = [];
  private all: Map<string, () => Export> | undefined;

  constructor(
    private readonly files: DeclarationFiles,
    private readonly source: TS.SourceFile,
    statements: readonly TS.Statement[],
    private readonly outer?: DeclarationFile,
  ) {
    const { ts } = files;
    for (const statement of statements) {
      if (ts.isImportDeclaration(statement)) this.addImport(statement);
      else if (ts.isExportDeclaration(statement)) this.addExport(statement);
      else if (ts.isExportAssignment(statement)) {
        const { expression } = statement;
        this.exportLocal("default", ts.isIdentifier(expression) ? expression.text : "default");
      } else this.addDeclaration(statement);
    }
  }

  get path(): string {
    return this.source.fileName;
  }

  /** Whether the doc comment of one of this file's declarations has a tag on a line of its own. */
  hasTag(declaration: TS.Node, tag: string): boolean {
    const comments = this.source.text.slice(declaration.pos, declaration.getStart(this.source));
    return new RegExp(String.raw`^\s*(/\*)?\* @${tag}\b`, "m").test(comments);
  }

  /** What a name means in this file. */
  lookUp(name: string): Meaning {
    const declarations = this.declared.get(name);
    if (declarations) return { declarations, file: this };
    return this.locals.get(name)?.() ?? this.outer?.lookUp(name) ?? { external: name };
  }

  /** Every export. All of another package's are one entry, named `* from PACKAGE`. */
  exports(): Map<string, () => Export> {
    if (this.all) return this.all;
    const all = new Map(this.named);
    this.all = all;
    for (const { from, typeOnly } of this.stars) {
      const meaning = from();
      if ("external" in meaning)
        all.set(`* from ${meaning.external}`, () => ({ meaning, typeOnly }));
      for (const [name, get] of "module" in meaning ? meaning.module.exports() : []) {
        if (name === "default" || all.has(name)) continue;
        all.set(name, typeOnly ? () => ({ ...get(), typeOnly }) : get);
      }
    }
    return all;
  }

  private from(specifier: TS.Expression): () => Meaning {
    return () => this.files.resolve(this.path, (specifier as TS.StringLiteral).text);
  }

  private addImport({ importClause, moduleSpecifier }: TS.ImportDeclaration): void {
    const from = this.from(moduleSpecifier);
    const { name, namedBindings } = importClause ?? {};
    if (name) this.locals.set(name.text, () => memberOf(from(), "default"));
    if (!namedBindings) return;
    if ("name" in namedBindings) this.locals.set(namedBindings.name.text, from);
    for (const { name, propertyName = name } of "elements" in namedBindings
      ? namedBindings.elements
      : []) {
      this.locals.set(name.text, () => memberOf(from(), propertyName.text));
    }
  }

  private addExport({ exportClause, moduleSpecifier, isTypeOnly }: TS.ExportDeclaration): void {
    const from = moduleSpecifier && this.from(moduleSpecifier);
    if (exportClause && "elements" in exportClause) {
      for (const { name, propertyName = name, isTypeOnly: own } of exportClause.elements) {
        this.named.set(name.text, () => ({
          meaning: from ? memberOf(from(), propertyName.text) : this.lookUp(propertyName.text),
          typeOnly: isTypeOnly || own,
        }));
      }
    } else if (from && exportClause) {
      this.named.set(exportClause.name.text, () => ({ meaning: from(), typeOnly: isTypeOnly }));
    } else if (from) {
      this.stars.push({ from, typeOnly: isTypeOnly });
    }
  }

  private addDeclaration(statement: TS.Statement): void {
    const { ts } = this.files;
    const has = (kind: TS.SyntaxKind) =>
      (statement as TS.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind);
    const declarations = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations
      : [statement as TS.DeclarationStatement];
    for (const declaration of declarations) {
      const name = (declaration.name as TS.Identifier | undefined)?.text ?? "default";
      if (ts.isModuleDeclaration(declaration) && !this.declared.has(name)) {
        const { body } = declaration;
        const inner = body && ts.isModuleBlock(body) ? body.statements : [];
        const module = new DeclarationFile(this.files, this.source, inner, this);
        this.locals.set(name, () => ({ module }));
      } else {
        this.declared.set(name, [...(this.declared.get(name) ?? []), declaration]);
      }
      // All of an ambient namespace is exported, with or without the keyword.
      if (has(ts.SyntaxKind.DefaultKeyword)) this.exportLocal("default", name);
      else if (has(ts.SyntaxKind.ExportKeyword) || this.outer) this.exportLocal(name, name);
    }
  }

  private exportLocal(exported: string, local: string): void {
    this.named.set(exported, () => ({ meaning: this.lookUp(local), typeOnly: false }));
  }
}

/** What `owner.name` means. */
export function memberOf(owner: Meaning, name: string): Meaning {
  if ("external" in owner) return { external: `${owner.external}.${name}` };
  const exports = "module" in owner ? owner.module.exports() : undefined;
  return exports?.get(name)?.().meaning ?? { external: name };
}
