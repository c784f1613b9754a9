import type { TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { apiVersionOf, reachableFrom, splitGroupVersion } from "@kindsmith/core/model/query";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type TS from "typescript";
import { type Edit, editable, liftBraces, type Replacement, replaced } from "../edits.js";
import { isRemoval, type Remedy } from "../examine.js";
import type { Upgrade } from "../upgrade.js";
import type { Named } from "./names.js";
import type { Project } from "./project.js";

/** What a program must change to leave a version of a group. It is all done, or none of it. */
interface Move {
  isBlocked: boolean;
  /** The module that takes its place. */
  to?: string;
  changes: [TS.Node, text: string][];
}

/** Gathers the certain edits to a program. */
export class ProgramFixes {
  private readonly moves = new Map<string, Move>();
  private readonly lifts = new Set<TS.PropertyAssignment>();
  private readonly specifiers: [TS.StringLiteralLike, gone: string | undefined][] = [];

  constructor(
    private readonly project: Project,
    private readonly upgrade: Upgrade,
  ) {}

  lift({ parent }: TS.Node): void {
    if (this.project.ts.isPropertyAssignment(parent)) this.lifts.add(parent);
  }

  /** Notes an object of a version that is gone, with its `apiVersion` if it has one written. */
  move(type: TypeDef, remedy: Remedy | undefined, apiVersion: TS.Node | undefined): void {
    const move = this.moveOf(type);
    const { ts } = this.project;
    if (typeof remedy !== "object") move.isBlocked = true;
    else if (apiVersion && !ts.isStringLiteralLike(apiVersion)) move.isBlocked = true;
    else if (apiVersion) move.changes.push([apiVersion, requoted(apiVersion, remedy.apiVersion)]);
  }

  /** Notes a name of a type that is gone. */
  name(node: TS.Identifier, { type, isResource }: Named): void {
    const { ts } = this.project;
    const move = this.moveOf(type);
    const next = this.upgrade.next.types[`${move.to}/${type.name}`];
    const { parent } = node;
    const isShared = ts.isExportSpecifier(parent) || ts.isShorthandPropertyAssignment(parent);
    const renamed =
      next && (isResource ? node.text : node.text.replace(type.className, next.className));
    const isTaken =
      renamed !== node.text &&
      this.project
        .named(renamed ?? "")
        .some((each) => each.getSourceFile() === node.getSourceFile());
    if (!next || !renamed || isShared || isTaken) move.isBlocked = true;
    else move.changes.push([node, renamed]);
    if (!next || !isResource) return;

    // Pulumi has the version in a namespace, as in `k8s.flowcontrol.v1beta3.FlowSchema`.
    const holder = ts.isQualifiedName(parent)
      ? parent.left
      : ts.isPropertyAccessExpression(parent) && parent.expression;
    if (!holder || holder === node) return;
    const version = ts.isQualifiedName(holder)
      ? holder.right
      : ts.isPropertyAccessExpression(holder) && holder.name;
    if (version && version.text === splitGroupVersion(type.module).version)
      move.changes.push([version, splitGroupVersion(next.module).version]);
    else if (!this.comesFrom(holder, type.module)) move.isBlocked = true;
  }

  private comesFrom(name: TS.Node, module: string): boolean {
    const declaration = this.project.localSymbolOf(name)?.declarations?.[0];
    const statement = this.project.ts.findAncestor(
      declaration,
      this.project.ts.isImportDeclaration,
    );
    return statement?.moduleSpecifier.getText().includes(`/${module}`) ?? false;
  }

  /** @param gone the module that it names, if that is gone */
  specifier(node: TS.StringLiteralLike, gone: string | undefined): void {
    this.specifiers.push([node, gone]);
  }

  private moveOf({ module }: Pick<TypeDef, "module">): Move {
    const known = this.moves.get(module);
    if (known) return known;
    const { upgrade } = this;
    const kinds = upgrade.old.kinds.filter(
      ({ type }) => upgrade.old.types[type]?.module === module,
    );
    const successors = kinds.flatMap((kind) => upgrade.successorOf(kind) ?? []);
    const [to, rival] = new Set(successors.map(({ kind }) => apiVersionOf(kind)));
    // The program may read any field, so the new version must have them all.
    const lacksField = [
      ...reachableFrom(
        upgrade.old,
        kinds.map(({ type }) => type),
      ),
    ].some((id) => {
      const old = upgrade.old.types[id];
      const next = old?.module === module && upgrade.next.types[`${to}/${old.name}`];
      return (
        next && old.fields.some(({ name }) => upgrade.causesAt({ old, next }, name).some(isRemoval))
      );
    });
    const isPartlyKept = kinds.some(({ type }) => upgrade.next.types[type]);
    const move = { to, isBlocked: !to || !!rival || lacksField || isPartlyKept, changes: [] };
    this.moves.set(module, move);
    return move;
  }

  /** The edited text of each of the project's files that changes. */
  edits(nameOf: (file: TS.SourceFile) => string): Edit[] {
    const { ts, files } = this.project;
    const byFile = new Map<TS.SourceFile, Replacement[]>();
    const replace = (node: TS.Node, text: string) =>
      append(byFile, node.getSourceFile(), { start: node.getStart(), end: node.end, text });

    const paths = this.specifiers.map(
      ([node, gone]) => [node, gone, this.newPath(node, gone)] as const,
    );
    for (const [, gone, path] of paths)
      if (gone && !path) this.moveOf({ module: gone }).isBlocked = true;
    for (const move of this.moves.values())
      move.isBlocked ||= move.changes.some(([node]) => !files.includes(node.getSourceFile()));
    for (const [node, gone, path] of paths) {
      const isBlocked = gone && this.moveOf({ module: gone }).isBlocked;
      if (path && path !== node.text && !isBlocked) replace(node, requoted(node, path));
    }
    for (const { isBlocked, changes } of this.moves.values())
      for (const [node, text] of isBlocked ? [] : changes) replace(node, text);
    for (const property of this.lifts) {
      const [file, inner] = [property.getSourceFile(), property.initializer];
      if (!ts.isObjectLiteralExpression(inner)) continue;
      for (const each of liftBraces(
        file.text,
        property.getStart(),
        inner.getStart(),
        inner.end - 1,
      ))
        append(byFile, file, each);
    }

    return files.flatMap((file) => {
      const text = byFile.has(file) && replaced(file.text, byFile.get(file) ?? []);
      const source = text && text !== file.text && editable(nameOf(file), readBytes(file.fileName));
      if (!text || !source || source.text !== file.text) return [];
      // Every other edit puts one token in the place of another.
      if (![...this.lifts].some((lift) => lift.getSourceFile() === file)) return { source, text };
      const options = { fileName: file.fileName.replace(/\.d\./, "."), reportDiagnostics: true };
      return ts.transpileModule(text, options).diagnostics?.length ? [] : { source, text };
    });
  }

  /** Undefined unless the installed package has the module to move to. */
  private newPath(node: TS.StringLiteralLike, gone: string | undefined): string | undefined {
    const { old, next } = this.upgrade;
    let path = node.text.replace(/\/v(1\.\d+)(?=\/|$)/, (subpath, minor) =>
      minor === old.kubernetes && next.kubernetes ? `/v${next.kubernetes}` : subpath,
    );
    if (gone) path = path.slice(0, -gone.length) + this.moveOf({ module: gone }).to;
    if (path === node.text) return path;
    const { ts, program } = this.project;
    const from = node.getSourceFile().fileName;
    const found = ts.resolveModuleName(path, from, program.getCompilerOptions(), ts.sys);
    return found.resolvedModule ? path : undefined;
  }
}

function requoted(literal: TS.Node, text: string): string {
  const [quote] = literal.getText();
  return quote + text + quote;
}
