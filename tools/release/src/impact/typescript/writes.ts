import type { TypeDef } from "@kindsmith/core/model/api";
import type TS from "typescript";
import { examine, isRemoval } from "../examine.js";
import { at, type Steps, UNKNOWN } from "../written.js";
import { forEachBranch, MAX_RUNS } from "./choices.js";
import type { Context } from "./context.js";
import { Evaluation } from "./evaluate.js";
import { asWritten, follow, type Value } from "./values.js";

/** A place where a program makes or sends a value of one of the API's types. */
interface Write {
  node: TS.Node;
  type: TypeDef;
  isPartial?: boolean;
  /** The compiler's type that the value must fit, if it has one. */
  expected(): TS.Type | undefined;
  valueIn(evaluation: Evaluation): Value;
}

const UNKNOWN_KIND = "objects whose kind is known only at run time";

const CLIENT_CALL = /^(create|replace|apply|patch|strategicPatch)(Status)?$/;

/** Looks at every object that a program writes. */
export function examineWrites(context: Context): void {
  const { project, names } = context;
  const { ts } = project;
  const reached = new Set<TS.Node>();
  const look = (write: Write | undefined) => {
    if (!write) return;
    const isWhole = forEachBranch((choose) =>
      examineValue(context, write, write.valueIn(new Evaluation(project, names, choose, reached))),
    );
    if (!isWhole) context.leaveOut(write.node, `objects that are made in over ${MAX_RUNS} ways`);
  };
  const constant = (node: TS.Node) => new Evaluation(project, names, () => 0, new Set()).of(node);

  // Whole objects come first. What they are made of is then not looked at again without them.
  const parts: (() => Write | undefined)[] = [];
  for (const node of project.nodes) {
    if (ts.isCallExpression(node)) {
      look(sent(context, node) ?? merged(context, node));
      if (sendsAnyKind(context, node, constant)) context.leaveOut(node, UNKNOWN_KIND);
    } else if (project.isAssignment(node)) look(assigned(context, node));
    else if (ts.isNewExpression(node)) {
      const write = constructed(context, node);
      if (write && context.upgrade.kinds.has(write.type.id)) look(write);
      else if (write) parts.push(() => (reached.has(node) ? undefined : write));
    } else if (ts.isObjectLiteralExpression(node)) {
      const write = () => manifest(context, node, constant) ?? typed(context, node);
      if (!reached.has(node)) look(manifest(context, node, constant));
      parts.push(() => (reached.has(node) ? undefined : write()));
    } else if (ts.isVariableDeclaration(node) && node.type && node.initializer) {
      const given = project.bare(node.initializer);
      if (ts.isIdentifier(given)) parts.push(() => typed(context, given));
    }
  }
  for (const part of parts) look(part());

  // A constant with no type of its own gets one where it is handed on.
  for (const node of project.nodes) {
    if (!ts.isVariableDeclaration(node) || node.type || !ts.isIdentifier(node.name)) continue;
    const given = node.initializer && project.bare(node.initializer);
    if (!given || !ts.isObjectLiteralExpression(given) || reached.has(given)) continue;
    for (const use of project.usesOf(node.name)) look(typed(context, use));
  }
}

function constructed({ project, names }: Context, node: TS.NewExpression): Write | undefined {
  const named = names.classOf(node.expression);
  if (!named) return undefined;
  const given = node.arguments?.[named.isResource ? 1 : 0];
  const valueIn: Write["valueIn"] = (evaluation) =>
    given ? evaluation.of(given) : { is: "object", node, members: new Map() };
  return {
    node,
    type: named.type,
    isPartial: named.isPatch,
    valueIn,
    expected: expectedAt(project, given),
  };
}

function sent({ project, names }: Context, node: TS.CallExpression): Write | undefined {
  const callee = node.expression;
  if (!project.ts.isPropertyAccessExpression(callee)) return undefined;
  const [, verb = "", status] = CLIENT_CALL.exec(callee.name.text) ?? [];
  const isPatch = /patch/i.test(verb);
  const given = verb && node.arguments[isPatch ? 1 : 0];
  const named = given && names.ofResource(callee.expression);
  if (!given || !named) return undefined;
  const valueIn: Write["valueIn"] = (evaluation) => {
    const value = evaluation.of(given);
    // The operations of a JSON patch may change anything.
    return value.is === "list" ? { is: "unknown", node: given } : value;
  };
  return {
    node,
    type: named.type,
    isPartial: isPatch || verb === "apply" || !!status,
    valueIn,
    expected: expectedAt(project, given),
  };
}

/** Whether the client's own `apply` gets what was not looked at where it was made. */
function sendsAnyKind(
  { project, names }: Context,
  { expression, arguments: [given] }: TS.CallExpression,
  constant: (node: TS.Node) => Value,
): boolean {
  if (!given || !project.ts.isPropertyAccessExpression(expression)) return false;
  if (!/^apply(All)?$/.test(expression.name.text)) return false;
  const client = project.checker.getTypeAtLocation(expression.expression);
  if (!client.getProperty("applyAll") || !client.getProperty("resource")) return false;
  const value = constant(given);
  const isUnknown = ({ is, node }: Value) => is === "unknown" && !names.ofExpression(node);
  return (value.is === "list" ? value.items : [value]).some(isUnknown);
}

function assigned({ project, names }: Context, node: TS.BinaryExpression): Write | undefined {
  const { left, right, operatorToken } = node;
  if (!project.ts.isPropertyAccessExpression(left)) return undefined;
  const type = names.ofExpression(left.expression);
  const valueIn: Write["valueIn"] = (evaluation) => {
    const isPlain = /^(\?\?|\|\|)?=$/.test(operatorToken.getText());
    const value: Value = isPlain ? evaluation.of(right) : { is: "unknown", node };
    return { is: "object", node, members: new Map([[left.name.text, { key: left.name, value }]]) };
  };
  const expected = () => project.checker.getTypeAtLocation(left.expression);
  return type && { node, type, isPartial: true, valueIn, expected };
}

/** `Object.assign(pod, { … })`, which sets some of a model's fields. */
function merged({ names }: Context, node: TS.CallExpression): Write | undefined {
  const [target, given] = node.arguments;
  if (!target || !given || node.expression.getText() !== "Object.assign") return undefined;
  const type = names.ofExpression(target);
  const valueIn: Write["valueIn"] = (evaluation) => evaluation.of(given);
  return type && { node, type, isPartial: true, valueIn, expected: () => undefined };
}

/** A plain object that says which kind it is. */
function manifest(
  { project, upgrade, leaveOut }: Context,
  node: TS.ObjectLiteralExpression,
  constant: (node: TS.Node) => Value,
): Write | undefined {
  const keys = node.properties.map(({ name }) => (name as TS.Identifier | undefined)?.text);
  const hasSpread = node.properties.some(project.ts.isSpreadAssignment);
  // A reference to an object has its kind too, but its name at the top.
  if (keys.includes("name") || !(keys.includes("kind") || (hasSpread && keys.includes("metadata"))))
    return undefined;
  const { apiVersion, kind } = asWritten(constant(node)).value as Record<string, unknown>;
  if (
    keys.includes("apiVersion") &&
    keys.includes("metadata") &&
    [apiVersion, kind].includes(UNKNOWN)
  )
    leaveOut(node, UNKNOWN_KIND);
  const type = upgrade.old.types[upgrade.kindNamed(apiVersion, kind)?.type ?? ""];
  const isPartial = !keys.includes("metadata") && !hasSpread;
  return (
    type && {
      node,
      type,
      isPartial,
      valueIn: (evaluation) => evaluation.of(node),
      expected: expectedAt(project, node),
    }
  );
}

function typed({ project, names }: Context, node: TS.Expression): Write | undefined {
  const named = names.ofType(project.checker.getContextualType(node));
  const valueIn: Write["valueIn"] = (evaluation) => evaluation.of(node);
  return (
    named && {
      node,
      type: named.type,
      isPartial: named.isPatch,
      valueIn,
      expected: expectedAt(project, node),
    }
  );
}

const expectedAt =
  ({ checker }: Context["project"], node: TS.Expression | undefined) =>
  () =>
    node && checker.getContextualType(node);

/** The types that a value may have at a path, through any unions. */
function typesAt({ checker }: Context["project"], root: TS.Type | undefined, steps: Steps) {
  const members = (type: TS.Type | undefined) =>
    type?.isUnion() ? type.types : type ? [type] : [];
  let types = members(root);
  for (const step of steps) {
    types = types.flatMap((type) => {
      const property = type.getProperty(String(step));
      return members(property ? checker.getTypeOfSymbol(property) : type.getNumberIndexType());
    });
  }
  return types;
}

function examineValue(
  context: Context,
  { node, type, isPartial, expected }: Write,
  value: Value,
): void {
  const { project, names } = context;
  const declared = (steps: Steps) => {
    const holders = typesAt(project, expected(), steps.slice(0, -1));
    if (!holders.some((each) => names.ofType(each))) return undefined;
    const { value: member } = follow(value, steps);
    const isLiteral = (each: Value): boolean =>
      each.is === "list" ? each.items.every(isLiteral) : project.keepsItsType(each.node);
    return { isInPlace: isLiteral(member) };
  };
  const written = { ...asWritten(value), isPartial, declared };
  for (const effect of examine(context.upgrade, type, written)) {
    const found = follow(value, effect.steps);
    const isLoss = !context.upgrade.pairOf(type) && /^(apiVersion)?$/.test(effect.path);
    const isAboutName = isLoss || effect.causes.some(isRemoval);
    const isSure = !found.isOptional && (isAboutName || !found.isDoubtful);
    const verdict = isSure ? effect.verdict : "may-break";
    // A value from a constant or a caller is changed where it is written.
    const isElsewhere =
      found.value.is === "scalar" && !isInside(found.value.node, found.key.parent);
    const own = !isAboutName && isElsewhere ? found.value.node : found.key;
    const isAtRoot = isLoss ? !found.isThere || effect.path === "" : own === value.node;
    context.tell(isAtRoot && (isLoss || isInside(own, node)) ? node : own, { ...effect, verdict });
    if (isLoss)
      context.fixes.move(type, effect.remedy, found.isThere ? found.value.node : undefined);
    else if (effect.remedy === "lift") {
      const name = String(effect.steps.at(-1));
      const [field = ""] = Object.keys(at(written.value, effect.steps) ?? {});
      const holders = typesAt(project, expected(), effect.steps.slice(0, -1));
      const isOld = (each: TS.Type) => each.getProperty(name) && !each.getProperty(field);
      context.fixes.lift(found.key, !holders.some(isOld));
    }
  }
}

const isInside = (node: TS.Node, outer: TS.Node): boolean =>
  node === outer || (node.parent !== undefined && isInside(node.parent, outer));
