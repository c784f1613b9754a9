import type { TypeDef } from "@kindsmith/core/model/api";
import type TS from "typescript";
import { code, literal, sentences } from "../../diff/wording.js";
import { becameOptional, fieldsWithNewTypes, lostValue } from "../declarations.js";
import { isRemoval } from "../examine.js";
import { typeIn, type Upgrade } from "../upgrade.js";
import type { Context } from "./context.js";

type Name = TS.Identifier | TS.StringLiteralLike;

/** Looks at the fields that a program reads. */
export function examineReads(context: Context): void {
  const { upgrade, project, names } = context;
  const { ts, checker } = project;
  const changed = new Set([
    ...upgrade.changes.flatMap((change) => [change, ...change.alsoAt]).map(({ field }) => field),
    ...Object.values(upgrade.old.types).flatMap((type) => {
      const pair = upgrade.pairOf(type);
      return pair ? fieldsWithNewTypes(pair) : [];
    }),
  ]);
  for (const node of project.nodes) {
    if (!(ts.isIdentifier(node) || ts.isStringLiteralLike(node)) || !changed.has(node.text))
      continue;
    const holder = holderOf(ts, node);
    if (!holder) continue;
    const type = names.ofExpression(holder);
    if (type) examineRead(context, node, type);
    else if (checker.getTypeAtLocation(holder).flags & ts.TypeFlags.Any)
      examineUntyped(context, node, holder);
  }
}

/** The expression, pattern or type of which a name picks a field. */
function holderOf(ts: typeof TS, name: Name): TS.Node | undefined {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent))
    return parent.name === name ? parent.expression : undefined;
  if (ts.isElementAccessExpression(parent) && ts.isStringLiteralLike(name))
    return parent.expression;
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name)
    return ts.isObjectBindingPattern(parent.parent) ? parent.parent : undefined;
  if (ts.isLiteralTypeNode(parent) && ts.isIndexedAccessTypeNode(parent.parent))
    return parent.parent.objectType;
  const user = ts.isUnionTypeNode(parent.parent) ? parent.parent.parent : parent.parent;
  const isPicked =
    ts.isLiteralTypeNode(parent) &&
    ts.isTypeReferenceNode(user) &&
    user.typeName.getText() === "Pick";
  return isPicked ? user.typeArguments?.[0] : undefined;
}

function examineRead({ upgrade, project, tell }: Context, name: Name, type: TypeDef): void {
  const { ts } = project;
  const pair = upgrade.pairOf(type);
  const access = name.parent;
  const { parent } = access;
  // A plain assignment is a write, and is looked at as one.
  const isWritten = project.isAssignment(parent) && parent.left === access;
  if (!pair || (isWritten && ts.isPropertyAccessExpression(access))) return;
  const isGuarded = takesAbsence(ts, access);
  const ownPath = `${pair.old.name}.${name.text}`;
  const causes = upgrade.causesAt(pair, name.text);
  for (const cause of causes) {
    const { change, breaks } = cause;
    if (change === "type-renamed" || !(isWritten || breaks.includes("readers"))) continue;
    if (isGuarded && /^(field-optional|nullable-added|default-removed)$/.test(change)) continue;
    const verdict = isRemoval(cause) && breaks.includes("writers") ? "breaks" : "may-break";
    const path = pathIn(upgrade, cause, pair.next.id) ?? ownPath;
    const message = sentences(cause.message, cause.reason);
    tell(name, { verdict, change, path, message, causes: [cause] });
  }

  const doubt = { verdict: "may-break", path: ownPath } as const;
  const isTold = causes.some(({ change }) => change === "field-optional");
  if (!isTold && !isGuarded && !isWritten && becameOptional(pair, name.text)) {
    const message = `The types now say that it may be absent, so this may not compile without ${code("?.")} or ${code("??")}.`;
    tell(name, { ...doubt, change: "field-optional", message, causes: [] });
  }
  for (const other of comparedWith(ts, access)) {
    if (!ts.isStringLiteralLike(other) || !lostValue(pair, name.text, other.text)) continue;
    const message = `It can no longer be ${literal(other.text)}, so this comparison may not compile.`;
    const about = causes.filter(({ change }) => change.startsWith("enum-"));
    tell(other, { ...doubt, change: about[0]?.change ?? "enum-added", message, causes: about });
  }
}

/** Whether a read is as good when the field is absent. */
function takesAbsence(ts: typeof TS, access: TS.Node): boolean {
  const { parent } = access;
  if (ts.isBindingElement(access)) return access.initializer !== undefined;
  if (ts.isBinaryExpression(parent)) {
    const operator = parent.operatorToken.getText();
    return (
      /^[=!]==?$/.test(operator) || (parent.left === access && /^(\?\?|\|\||&&)$/.test(operator))
    );
  }
  return ts.isOptionalChain(parent) && "questionDotToken" in parent && !!parent.questionDotToken;
}

function comparedWith(ts: typeof TS, { parent }: TS.Node): TS.Node[] {
  if (ts.isSwitchStatement(parent))
    return parent.caseBlock.clauses.flatMap((each) =>
      ts.isCaseClause(each) ? each.expression : [],
    );
  const isComparison =
    ts.isBinaryExpression(parent) && /^[=!]==?$/.test(parent.operatorToken.getText());
  return isComparison ? [parent.left, parent.right] : [];
}

/**
 * A value of the type `any` may be anything, so only names can tell. Two that follow each other as
 * in the API, such as `spec.grill`, make a finding.
 */
function examineUntyped(context: Context, name: Name, holder: TS.Node): void {
  const { upgrade, project, tell } = context;
  const { ts } = project;
  let outer = project.bare(holder);
  while (ts.isElementAccessExpression(outer)) outer = project.bare(outer.expression);
  const outerName = ts.isPropertyAccessExpression(outer) ? outer.name : outer;
  const types = ts.isIdentifier(outerName) ? typesOfField(upgrade, outerName.text) : [];
  const causes = types
    .flatMap((type) => upgrade.pairOf(type) ?? [])
    .flatMap((pair) => upgrade.causesAt(pair, name.text))
    .filter(({ change, breaks }) => breaks.length > 0 && change !== "type-renamed");
  const [first] = causes;
  if (first) {
    const message = sentences(first.message, `The value here has the type ${code("any")}.`);
    const path = `${outerName.getText()}.${name.text}`;
    tell(name, { verdict: "may-break", change: first.change, path, message, causes });
  } else if (
    upgrade.changes.some((change) =>
      [change, ...change.alsoAt].some(({ field }) => field === name.text),
    )
  ) {
    context.leaveOut(
      name,
      `values of the type ${code("any")} with a field named as one that changed`,
    );
  }
}

function typesOfField({ old }: Upgrade, name: string): TypeDef[] {
  return Object.values(old.types).flatMap((type) => typeIn(old, type, name) ?? []);
}

function pathIn({ changes }: Upgrade, cause: unknown, typeId: string) {
  const change = changes.find((each) => each === cause);
  return change && [change, ...change.alsoAt].find((place) => place.typeId === typeId)?.path;
}
