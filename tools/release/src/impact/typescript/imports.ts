import type { TypeDef } from "@kindsmith/core/model/api";
import type TS from "typescript";
import { code, sentences } from "../../diff/wording.js";
import type { Context } from "./context.js";

/** Looks at the modules, classes and types that a program names. */
export function examineImports(context: Context): void {
  const { upgrade, project, names } = context;
  const { ts } = project;
  const modulesOf = (api: typeof upgrade.old) =>
    new Set(Object.values(api.types).map((t) => t.module));
  const kept = modulesOf(upgrade.next);
  const gone = [...modulesOf(upgrade.old)].filter((module) => !kept.has(module));

  for (const node of project.nodes) {
    if (ts.isStringLiteralLike(node) && isSpecifier(ts, node) && names.mayBeGenerated(node)) {
      const module = gone.find((each) => node.text.endsWith(`/${each}`));
      if (module) tellOfModule(context, node, module);
      context.fixes.specifier(node, module);
    }
    if (ts.isIdentifier(node) && names.candidates(node.text).length > 0) examineName(context, node);
  }
}

export function isSpecifier(ts: typeof TS, { parent }: TS.StringLiteralLike): boolean {
  if (ts.isCallExpression(parent)) return /^(import|require)$/.test(parent.expression.getText());
  return (
    ts.isImportDeclaration(parent) ||
    ts.isExportDeclaration(parent) ||
    ts.isExternalModuleReference(parent) ||
    ts.isImportTypeNode(parent.parent)
  );
}

function tellOfModule({ upgrade, tell }: Context, node: TS.Node, module: string): void {
  const kinds = upgrade.old.kinds.filter(({ type }) => upgrade.old.types[type]?.module === module);
  const successor = kinds.map((kind) => upgrade.successorOf(kind)).find(Boolean)?.pair.next.module;
  const message = `The module ${code(module)} is gone${successor ? `; use ${code(successor)}` : ""}.`;
  const causes = upgrade.changes.filter(
    ({ change, apiVersion }) => change === "group-version-removed" && apiVersion === module,
  );
  tell(node, { verdict: "breaks", change: "group-version-removed", path: "", message, causes });
}

function examineName({ upgrade, project, names, fixes, tell }: Context, name: TS.Identifier): void {
  const { ts } = project;
  const isAffected = ({ type }: { type: TypeDef }) => {
    const pair = upgrade.pairOf(type);
    if (!pair || !upgrade.next.types[type.id]) return true;
    return upgrade.kinds.has(type.id) && upgrade.causesAt(pair).some(isAboutRequests);
  };
  if (!names.candidates(name.text).some(isAffected)) return;
  const { parent } = name;
  const isLast =
    (ts.isPropertyAccessExpression(parent) && parent.name === name) ||
    (ts.isQualifiedName(parent) && parent.right === name);
  const isListed = ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent);
  const named = names.classOf(isLast || isListed ? parent : name);
  if (!named || !isAffected(named)) return;
  const { type } = named;
  const pair = upgrade.pairOf(type);
  if (pair && upgrade.next.types[type.id]) {
    for (const cause of isListed ? [] : upgrade.causesAt(pair).filter(isAboutRequests)) {
      const message = sentences(cause.message, cause.reason);
      tell(name, {
        verdict: "may-break",
        change: cause.change,
        path: "",
        message,
        causes: [cause],
      });
    }
    return;
  }
  const causes = upgrade.causesOfLoss(type);
  const change = causes.find((each) => !each.change.startsWith("group"))?.change ?? "type-removed";
  const message = pair
    ? `The type ${code(type.name)} is now ${code(pair.next.name)}.`
    : upgrade.lossOf(type);
  tell(name, { verdict: "breaks", change, path: "", message, causes });
  fixes.name(name, named);
}

const isAboutRequests = ({ change }: { change: string }) =>
  /^(scope|plural|capability|scale)-/.test(change);
