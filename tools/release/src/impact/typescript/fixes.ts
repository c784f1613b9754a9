import type { TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { apiVersionOf, reachableFrom, splitGroupVersion } from "@kindsmith/core/model/query";
import type TS from "typescript";
import { code } from "../../diff/wording.js";
import { liftBraces, type Replacement } from "../edits.js";
import { isRemoval, type Remedy } from "../examine.js";
import type { Upgrade } from "../upgrade.js";
import type { Named } from "./names.js";
import type { Project } from "./project.js";
import type { Plan } from "./verify.js";

type Change = [TS.Node, text: string];
type Placed = [TS.SourceFile, Replacement];

/** What a program must change to leave a version of a group. It is all done, or none of it. */
interface Move {
  isBlocked: boolean;
  /** The module that takes its place. */
  to?: string;
  changes: Change[];
}

/** Gathers the certain edits to a program. */
export class ProgramFixes {
  private readonly moves = new Map<string, Move>();
  private readonly lifts = new Map<TS.PropertyAssignment, boolean>();
  private readonly specifiers: [TS.StringLiteralLike, gone: string | undefined][] = [];

  constructor(
    private readonly project: Project,
    private readonly upgrade: Upgrade,
  ) {}

  /** @param fitsInstalled whether the types that the program has now take the result */
  lift({ parent }: TS.Node, fitsInstalled: boolean): void {
    if (this.project.ts.isPropertyAssignment(parent))
      this.lifts.set(parent, fitsInstalled && this.lifts.get(parent) !== false);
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

  /**
   * The ways to edit the project: with all edits, with fewer, and last with only the new minor's
   * subpath in its imports.
   *
   * @param holdBack hears why an edit is in none of them
   */
  plans(holdBack: (reason: string) => void): Plan[] {
    const { ts, files } = this.project;
    const own = new Set(files);
    const paths = this.specifiers.map(([node, gone]) => ({
      node,
      gone,
      path: this.newPath(node, gone),
    }));
    for (const { gone, path } of paths)
      if (gone && !path) this.moveOf({ module: gone }).isBlocked = true;
    const subpaths: Change[] = [];
    for (const { node, gone, path } of paths)
      if (path)
        (gone ? this.moveOf({ module: gone }).changes : subpaths).push([
          node,
          requoted(node, path),
        ]);
    const moves = [...this.moves.values()]
      .filter(
        ({ isBlocked, changes }) =>
          !isBlocked && changes.every(([node]) => own.has(node.getSourceFile())),
      )
      .flatMap(({ changes }) => changes);

    const stuck = paths.find(({ gone, path }) => !gone && !path)?.node;
    if (stuck)
      holdBack(
        `imports such as ${code(stuck.text)}, since the installed package lacks the new minor`,
      );
    const hasNewTypes = !stuck && subpaths.some(([node, text]) => text !== node.getText());
    const lifts = [...this.lifts].flatMap(([property, fitsInstalled]): Placed[] => {
      const [file, inner] = [property.getSourceFile(), property.initializer];
      if (!own.has(file) || !ts.isObjectLiteralExpression(inner)) return [];
      // An old class or serializer would drop the fields in their new place, in silence.
      if (!fitsInstalled && !hasNewTypes) {
        holdBack(
          `the fields of ${code(property.name.getText())}, since the installed types lack their new place`,
        );
        return [];
      }
      const all = liftBraces(file.text, property.getStart(), inner.getStart(), inner.end - 1);
      return all.map((each) => [file, each]);
    });

    const placed = (changes: Change[]) =>
      changes
        .filter(([node, text]) => text !== node.getText())
        .map(
          ([node, text]): Placed => [
            node.getSourceFile(),
            { start: node.getStart(), end: node.end, text },
          ],
        );
    return [[...placed(moves), ...lifts], placed(moves), lifts, []].map((more) => {
      const plan: Plan = new Map();
      for (const [file, each] of [...placed(subpaths), ...more]) append(plan, file, each);
      return plan;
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
    const resolves = (name: string) =>
      ts.resolveModuleName(name, from, program.getCompilerOptions(), ts.sys).resolvedModule;
    if (resolves(path)) return path;
    // A path that leads nowhere now is no generated package's, for all that is known.
    return gone || resolves(node.text) ? undefined : node.text;
  }
}

function requoted(literal: TS.Node, text: string): string {
  const [quote] = literal.getText();
  return quote + text + quote;
}
