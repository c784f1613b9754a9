// Works out the values of expressions from their text. Nothing of the user's is run.
import type TS from "typescript";
import type { Choose } from "./choices.js";
import type { Names } from "./names.js";
import type { Project } from "./project.js";
import { doubted, type Member, type Scope, type Value } from "./values.js";

const MAX_DEPTH = 100;
const MAX_STEPS = 100_000;
const MAX_TYPE_DEPTH = 4;
const NO_SCOPE: Scope = new Map();

/** Calls that give their argument back, as far as what is sent goes. */
const PASSING = /^(Object\.freeze|structuredClone|Promise\.resolve|pulumi\.(output|secret))$/;

/** One way through the conditions and callers that an expression depends on. */
export class Evaluation {
  private depth = 0;
  private steps = 0;

  /** @param reached takes the literals and `new` expressions that became a part of a value */
  constructor(
    private readonly project: Project,
    private readonly names: Names,
    private readonly choose: Choose,
    private readonly reached: Set<TS.Node>,
  ) {}

  of(expression: TS.Node, scope = NO_SCOPE): Value {
    const node = this.project.bare(expression);
    if (this.depth > MAX_DEPTH || this.steps++ > MAX_STEPS) return { is: "unknown", node };
    this.depth++;
    const value = this.byText(node, scope) ?? this.byType(node);
    this.depth--;
    return value;
  }

  private byText(node: TS.Node, scope: Scope): Value | undefined {
    const { ts } = this.project;
    const scalar = (value: unknown): Value => ({ is: "scalar", node, value });
    if (ts.isStringLiteralLike(node)) return scalar(node.text);
    if (ts.isNumericLiteral(node)) return scalar(Number(node.text));
    if (ts.isBigIntLiteral(node)) return scalar(BigInt(node.text.slice(0, -1)));
    if (node.kind === ts.SyntaxKind.NullKeyword) return scalar(null);
    if (node.kind === ts.SyntaxKind.TrueKeyword) return scalar(true);
    if (node.kind === ts.SyntaxKind.FalseKeyword) return scalar(false);
    if (ts.isObjectLiteralExpression(node)) return this.object(node, scope);
    if (ts.isArrayLiteralExpression(node)) return this.list(node, scope);
    if (ts.isArrowFunction(node) || ts.isFunctionExpression(node))
      return { is: "function", node, scope };
    if (ts.isIdentifier(node))
      return node.text === "undefined" ? { is: "absent", node } : this.variable(node, scope);
    if (ts.isPropertyAccessExpression(node)) {
      const isOfModule = !(
        (this.project.symbolOf(node.name)?.flags ?? 0) & ts.SymbolFlags.Property
      );
      const declared = isOfModule ? this.variable(node.name, scope) : undefined;
      return declared ?? memberOf(this.of(node.expression, scope), node.name.text, node);
    }
    if (ts.isElementAccessExpression(node)) {
      const key = this.of(node.argumentExpression, scope);
      if (key.is === "scalar")
        return memberOf(this.of(node.expression, scope), `${key.value}`, node);
    }
    if (ts.isTemplateExpression(node)) {
      const parts = node.templateSpans.map((span) => this.of(span.expression, scope));
      return combined(node, parts, (values) =>
        node.templateSpans.reduce(
          (text, { literal }, at) => text + values[at] + literal.text,
          node.head.text,
        ),
      );
    }
    if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
      return combined(node, [this.of(node.operand, scope)], ([value]) => -(value as number));
    if (ts.isConditionalExpression(node)) {
      const isTrue = this.truthOf(this.of(node.condition, scope));
      if (isTrue !== undefined) return this.of(isTrue ? node.whenTrue : node.whenFalse, scope);
      return doubted(this.of(this.choose(node, 2) ? node.whenFalse : node.whenTrue, scope));
    }
    if (ts.isBinaryExpression(node)) return this.binary(node, scope);
    if (ts.isCallExpression(node)) return this.call(node, scope);
    const made = ts.isNewExpression(node) && this.names.classOf(node.expression);
    if (!made || made.isResource) return undefined;
    this.reached.add(node);
    const [init] = node.arguments ?? [];
    return init ? this.of(init, scope) : { is: "object", node, members: new Map() };
  }

  private truthOf(value: Value): boolean | undefined {
    if (value.isDoubtful || value.is === "unknown") return undefined;
    if (value.is === "scalar") return Boolean(value.value);
    return value.is !== "absent";
  }

  private binary(node: TS.BinaryExpression, scope: Scope): Value | undefined {
    const operator = node.operatorToken.getText();
    const [left, right] = [this.of(node.left, scope), () => this.of(node.right, scope)];
    if (operator === "&&" || operator === "||" || operator === "??") {
      const isNullish = left.is === "absent" || (left.is === "scalar" && left.value === null);
      const isTrue = this.truthOf(left);
      if (isTrue !== undefined) {
        const takesRight = operator === "??" ? isNullish : isTrue === (operator === "&&");
        return takesRight ? right() : left;
      }
      if (this.choose(node, 2) === 0) return doubted(right());
      return doubted(operator === "&&" ? { is: "absent", node } : left);
    }
    const compute = OPERATORS.get(operator);
    if (!compute) return undefined;
    return combined(node, [left, right()], ([a, b]) =>
      typeof a === "bigint" || typeof b === "bigint"
        ? undefined
        : compute(a as number, b as number),
    );
  }

  private object(node: TS.ObjectLiteralExpression, scope: Scope): Value {
    const { ts } = this.project;
    this.reached.add(node);
    const members = new Map<string, Member>();
    let isOpen = false;
    for (const property of node.properties) {
      if (ts.isSpreadAssignment(property)) {
        isOpen = spreadInto(members, this.of(property.expression, scope)) || isOpen;
        continue;
      }
      const key = property.name;
      const name = this.nameOf(key, scope);
      const given = ts.isPropertyAssignment(property) ? property.initializer : undefined;
      const value: Value = ts.isMethodDeclaration(property)
        ? { is: "function", node: property, scope }
        : ts.isAccessor(property)
          ? { is: "unknown", node: key }
          : this.of(given ?? key, scope);
      if (name === undefined) isOpen = true;
      else members.set(name, { key, value });
    }
    return { is: "object", node, members, isOpen };
  }

  private nameOf(key: TS.PropertyName, scope: Scope): string | undefined {
    if (!this.project.ts.isComputedPropertyName(key)) return key.text;
    const computed = this.of(key.expression, scope);
    return computed.is === "scalar" ? String(computed.value) : undefined;
  }

  private list(node: TS.ArrayLiteralExpression, scope: Scope): Value {
    const items = node.elements.flatMap((element): Value[] => {
      if (!this.project.ts.isSpreadElement(element)) return [this.of(element, scope)];
      const spread = this.of(element.expression, scope);
      const rest: Value = { is: "unknown", node: element };
      if (spread.is !== "list") return [rest];
      const known = spread.isDoubtful ? spread.items.map(doubted) : spread.items;
      return spread.isOpen ? [...known, rest] : known;
    });
    return { is: "list", node, items };
  }

  private variable(name: TS.Node, scope: Scope): Value | undefined {
    const declaration = this.project.symbolOf(name)?.valueDeclaration;
    return declaration && !declaration.getSourceFile().isDeclarationFile
      ? this.declared(declaration, scope)
      : undefined;
  }

  private declared(node: TS.Node, scope: Scope): Value | undefined {
    const { ts } = this.project;
    if (ts.isFunctionDeclaration(node)) return node.body && { is: "function", node, scope };
    if (ts.isExportAssignment(node)) return this.of(node.expression, scope);
    if (!ts.isVariableDeclaration(node) && !ts.isParameter(node) && !ts.isBindingElement(node))
      return undefined;
    let value = this.givenTo(node, scope);
    if (node.initializer && (ts.isVariableDeclaration(node) || value?.is === "absent"))
      value = this.of(node.initializer, scope);
    const isChanged = value && ts.isIdentifier(node.name) && this.project.isChanged(node.name);
    return value && isChanged ? changeable(value) : value;
  }

  private givenTo(
    node: TS.VariableDeclaration | TS.ParameterDeclaration | TS.BindingElement,
    scope: Scope,
  ) {
    const { ts } = this.project;
    if (ts.isParameter(node))
      return node.dotDotDotToken ? undefined : (scope.get(node) ?? (() => this.fromCaller(node)))();
    if (ts.isVariableDeclaration(node)) {
      const loop = node.parent.parent;
      return ts.isForOfStatement(loop) ? this.anyItem(loop, loop.expression, scope) : undefined;
    }
    const whole = this.declared(node.parent.parent, scope);
    if (!whole || node.dotDotDotToken) return undefined;
    const name = ts.isArrayBindingPattern(node.parent)
      ? `${node.parent.elements.indexOf(node)}`
      : this.nameOf((node.propertyName ?? node.name) as TS.PropertyName, scope);
    return name === undefined ? undefined : memberOf(whole, name, node);
  }

  private anyItem(choice: TS.Node, expression: TS.Node, scope: Scope): Value | undefined {
    const list = this.of(expression, scope);
    if (list.is !== "list" || list.items.length === 0) return undefined;
    return list.items[this.choose(choice, list.items.length + Number(list.isOpen ?? false))];
  }

  /** An object that is made inside a function is looked at with what each of its callers gives. */
  private fromCaller(parameter: TS.ParameterDeclaration): Value | undefined {
    const { ts } = this.project;
    const owner = parameter.parent;
    const { parent } = owner;
    const position = owner.parameters.indexOf(parameter);
    if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression)) {
      const isLoop = position === 0 && /^(map|flatMap|forEach)$/.test(parent.expression.name.text);
      return isLoop ? this.anyItem(owner, parent.expression.expression, NO_SCOPE) : undefined;
    }
    const name = ts.isFunctionDeclaration(owner)
      ? owner.name
      : ts.isVariableDeclaration(parent) && parent.name;
    if (!name || !ts.isIdentifier(name)) return undefined;
    const uses = this.project
      .usesOf(name)
      .filter(({ parent }) => !ts.isImportSpecifier(parent) || parent.propertyName);
    const use = uses[this.choose(owner, uses.length)];
    const callee = use && ts.isPropertyAccessExpression(use.parent) ? use.parent : use;
    const call = callee?.parent;
    if (!call || !ts.isCallExpression(call) || call.expression !== callee) return undefined;
    return this.argument(call, position, NO_SCOPE);
  }

  private argument(call: TS.CallExpression, position: number, scope: Scope): Value {
    if (call.arguments.slice(0, position + 1).some(this.project.ts.isSpreadElement))
      return { is: "unknown", node: call };
    const given = call.arguments[position];
    return given ? this.of(given, scope) : { is: "absent", node: call };
  }

  private call(node: TS.CallExpression, scope: Scope): Value | undefined {
    const { ts } = this.project;
    const { expression } = node;
    const argument = (position: number) => this.argument(node, position, scope);
    if (PASSING.test(expression.getText())) return argument(0);
    if (ts.isPropertyAccessExpression(expression) && /^(map|apply)$/.test(expression.name.text)) {
      const [source, mapper] = [this.of(expression.expression, scope), argument(0)];
      const map = (item: Value): Value =>
        this.resultOf(mapper, (at) => (at === 0 ? item : { is: "unknown", node })) ?? {
          is: "unknown",
          node,
        };
      // The callback of a Pulumi output gives the output's value.
      if (expression.name.text === "apply") return map({ is: "unknown", node });
      if (source.is === "list") return { ...source, node, items: source.items.map(map) };
      return { is: "list", node, items: [doubted(map({ is: "unknown", node }))], isOpen: true };
    }
    return this.resultOf(this.of(expression, scope), argument);
  }

  private resultOf(callee: Value, argument: (position: number) => Value): Value | undefined {
    const { ts } = this.project;
    if (callee.is !== "function" || !callee.node.body) return undefined;
    const { parameters, body } = callee.node;
    const scope = new Map(callee.scope);
    for (const [position, parameter] of parameters.entries())
      scope.set(parameter, () => argument(position));
    if (!ts.isBlock(body)) return this.of(body, scope);
    const results: TS.ReturnStatement[] = [];
    const visit = (node: TS.Node) => {
      if (ts.isReturnStatement(node)) results.push(node);
      else if (!ts.isFunctionLike(node)) ts.forEachChild(node, visit);
    };
    visit(body);
    const expression = results[this.choose(body, results.length)]?.expression;
    const value = expression && this.of(expression, scope);
    return value && results.length > 1 ? doubted(value) : value;
  }

  /** The type of what cannot be followed still says which fields it has, or which one value. */
  private byType(node: TS.Node, given?: TS.Type, depth = 0): Value {
    const { ts, checker } = this.project;
    const whole = given ?? checker.getTypeAtLocation(node);
    if (whole.isStringLiteral() || whole.isNumberLiteral())
      return { is: "scalar", node, value: whole.value };
    const type = checker.getNonNullableType(whole);
    const declaration = type.symbol?.declarations?.[0];
    const isPlain =
      declaration &&
      !declaration.getSourceFile().isDeclarationFile &&
      !ts.isMappedTypeNode(declaration) &&
      type.flags & ts.TypeFlags.Object &&
      type.getCallSignatures().length === 0;
    if (!isPlain || depth > MAX_TYPE_DEPTH) return { is: "unknown", node };
    const members = new Map<string, Member>();
    for (const property of type.getProperties()) {
      const value = this.byType(node, checker.getTypeOfSymbol(property), depth + 1);
      const isOptional = Boolean(property.flags & ts.SymbolFlags.Optional);
      members.set(property.name, { key: node, value, isOptional });
    }
    const isOpen = type.getStringIndexType() !== undefined;
    return { is: "object", node, members, isOpen, isDoubtful: true };
  }
}

const OPERATORS = new Map<string, (a: number, b: number) => unknown>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["===", (a, b) => a === b],
  ["!==", (a, b) => a !== b],
]);

function combined(node: TS.Node, parts: Value[], compute: (values: unknown[]) => unknown): Value {
  const values = parts.flatMap((part) => (part.is === "scalar" ? [part.value] : []));
  const value = values.length === parts.length ? compute(values) : undefined;
  if (value === undefined) return { is: "unknown", node };
  return { is: "scalar", node, value, isDoubtful: parts.some(({ isDoubtful }) => isDoubtful) };
}

function memberOf(whole: Value, name: string, node: TS.Node): Value | undefined {
  if (whole.is !== "object" && whole.is !== "list") return undefined;
  const value = whole.is === "list" ? whole.items[Number(name)] : whole.members.get(name)?.value;
  if (value) return whole.isDoubtful ? doubted(value) : value;
  return whole.is === "object" && !whole.isOpen ? { is: "absent", node } : undefined;
}

/** @returns whether it may add members that are not known */
function spreadInto(members: Map<string, Member>, spread: Value): boolean {
  const isOpen = spread.is === "unknown" || (spread.is === "object" && spread.isOpen === true);
  for (const [name, member] of isOpen ? members : [])
    members.set(name, { ...member, value: changeable(member.value) });
  for (const [name, member] of spread.is === "object" ? spread.members : [])
    members.set(name, spread.isDoubtful ? { ...member, value: doubted(member.value) } : member);
  return isOpen;
}

/** A value of which any part may have been replaced since it was written. */
function changeable(value: Value): Value {
  if (value.is === "list") return { ...value, items: value.items.map(changeable), isOpen: true };
  if (value.is !== "object") return { is: "unknown", node: value.node };
  const members = [...value.members].map(([name, member]): [string, Member] => [
    name,
    { ...member, value: changeable(member.value) },
  ]);
  return { ...value, members: new Map(members), isOpen: true };
}
