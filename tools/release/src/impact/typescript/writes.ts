import type { TypeDef } from "@kindsmith/core/model/api";
import type TS from "typescript";
import { examine, isRemoval, type ValueEffect } from "../examine.js";
import type { Upgrade } from "../upgrade.js";
import { forEachBranch, MAX_RUNS } from "./choices.js";
import { Evaluation } from "./evaluate.js";
import type { ProgramFixes } from "./fixes.js";
import type { Names } from "./names.js";
import type { Project } from "./project.js";
import { asWritten, follow, type Value } from "./values.js";

/** What the parts of a program's examination share. */
export interface Context {
  upgrade: Upgrade;
  project: Project;
  names: Names;
  fixes: ProgramFixes;
  tell(node: TS.Node, effect: Omit<ValueEffect, "steps">): void;
  leaveOut(node: TS.Node, what: string): void;
}

/** A place where a program makes or sends a value of one of the API's types. */
interface Write {
  node: TS.Node;
  type: TypeDef;
  isPartial?: boolean;
  valueIn(evaluation: Evaluation): Value;
}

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
    if (!isWhole) context.leaveOut(write.node, `an object that is made in over ${MAX_RUNS} ways`);
  };
  const constant = (node: TS.Node) => new Evaluation(project, names, () => 0, new Set()).of(node);

  // Whole objects come first. What they are made of is then not looked at again without them.
  const parts: (() => Write | undefined)[] = [];
  for (const node of project.nodes) {
    if (ts.isCallExpression(node)) look(sent(context, node));
    else if (project.isAssignment(node)) look(assigned(context, node));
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
}

function constructed({ names }: Context, node: TS.NewExpression): Write | undefined {
  const named = names.classOf(node.expression);
  if (!named) return undefined;
  const given = node.arguments?.[named.isResource ? 1 : 0];
  const valueIn: Write["valueIn"] = (evaluation) =>
    given ? evaluation.of(given) : { is: "object", node, members: new Map() };
  return { node, type: named.type, isPartial: named.isPatch, valueIn };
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
  return { node, type: named.type, isPartial: isPatch || verb === "apply" || !!status, valueIn };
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
  return type && { node, type, isPartial: true, valueIn };
}

/** A plain object that says which kind it is. */
function manifest(
  { project, upgrade }: Context,
  node: TS.ObjectLiteralExpression,
  constant: (node: TS.Node) => Value,
): Write | undefined {
  const keys = node.properties.map(({ name }) => (name as TS.Identifier | undefined)?.text);
  const hasSpread = node.properties.some(project.ts.isSpreadAssignment);
  // A reference to an object has its kind too, but its name at the top.
  if (keys.includes("name") || !(keys.includes("kind") || (hasSpread && keys.includes("metadata"))))
    return undefined;
  const { apiVersion, kind } = asWritten(constant(node)).value as Record<string, unknown>;
  const type = upgrade.old.types[upgrade.kindNamed(apiVersion, kind)?.type ?? ""];
  const isPartial = !keys.includes("metadata") && !hasSpread;
  return type && { node, type, isPartial, valueIn: (evaluation) => evaluation.of(node) };
}

function typed({ project, names }: Context, node: TS.Expression): Write | undefined {
  const named = names.ofType(project.checker.getContextualType(node));
  const valueIn: Write["valueIn"] = (evaluation) => evaluation.of(node);
  return named && { node, type: named.type, isPartial: named.isPatch, valueIn };
}

function examineValue(context: Context, { node, type, isPartial }: Write, value: Value): void {
  const written = { ...asWritten(value), isPartial };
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
    else if (effect.remedy === "lift") context.fixes.lift(found.key);
  }
}

const isInside = (node: TS.Node, outer: TS.Node): boolean =>
  node === outer || (node.parent !== undefined && isInside(node.parent, outer));
