import { append, groupBy } from "@kindsmith/core/model/collections";
import type TS from "typescript";

const CHANGING_METHODS = /^(push|unshift|splice|pop|shift|fill)$/;

/** A program, with an index of the user's files that takes no type checking to make. */
export class Project {
  readonly checker: TS.TypeChecker;
  /** All nodes of the user's files, each before those inside it. */
  readonly nodes: TS.Node[] = [];
  private readonly identifiers = new Map<string, TS.Identifier[]>();
  private readonly risky = new Map<string, Map<TS.Symbol | undefined, TS.Identifier[]>>();
  private readonly changed = new Map<TS.Node, boolean>();

  constructor(
    readonly ts: typeof TS,
    readonly program: TS.Program,
    readonly files: TS.SourceFile[],
  ) {
    this.checker = program.getTypeChecker();
    const visit = (node: TS.Node) => {
      this.nodes.push(node);
      if (ts.isIdentifier(node)) append(this.identifiers, node.text, node);
      ts.forEachChild(node, visit);
    };
    for (const file of files) visit(file);
  }

  /** The symbol that a name stands for in its own file, which may be an import. */
  localSymbolOf(node: TS.Node): TS.Symbol | undefined {
    const { parent } = node;
    return this.ts.isShorthandPropertyAssignment(parent)
      ? this.checker.getShorthandAssignmentValueSymbol(parent)
      : this.checker.getSymbolAtLocation(node);
  }

  /** The same, through any imports. */
  symbolOf(node: TS.Node): TS.Symbol | undefined {
    const symbol = this.localSymbolOf(node);
    const isAlias = symbol && symbol.flags & this.ts.SymbolFlags.Alias;
    return isAlias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** The file that a module's name leads to. */
  fileOf(specifier: TS.Node): TS.SourceFile | undefined {
    return this.symbolOf(specifier)?.declarations?.[0]?.getSourceFile();
  }

  named(text: string): TS.Identifier[] {
    return this.identifiers.get(text) ?? [];
  }

  /** The other places that name what a name declares. */
  usesOf(name: TS.Identifier): TS.Identifier[] {
    const symbol = this.symbolOf(name);
    return this.named(name.text).filter((use) => use !== name && this.symbolOf(use) === symbol);
  }

  /** Whether the program assigns to a variable or to anything in it, itself or in a function. */
  isChanged(name: TS.Identifier): boolean {
    const known = this.changed.get(name);
    if (known !== undefined) return known;
    // A function may call itself.
    this.changed.set(name, false);
    const uses = this.riskyUses(name.text).get(this.symbolOf(name)) ?? [];
    const isChanged = uses.some((use) => {
      const parameter = this.parameterFor(use);
      return this.changes(use) || (parameter !== undefined && this.isChanged(parameter));
    });
    this.changed.set(name, isChanged);
    return isChanged;
  }

  /** By symbol, the uses of a name that change it or hand it to a function. */
  private riskyUses(text: string) {
    const isRisky = (use: TS.Node) =>
      this.changes(use) || this.ts.isCallExpression(this.outermost(use).parent);
    const uses =
      this.risky.get(text) ??
      groupBy(this.named(text).filter(isRisky), (use) => this.symbolOf(use));
    this.risky.set(text, uses);
    return uses;
  }

  /** The parameter of the program's own function that gets a variable, or a part of it. */
  private parameterFor(use: TS.Node): TS.Identifier | undefined {
    const { ts } = this;
    const argument = this.outermost(use);
    const call = argument.parent;
    if (!ts.isCallExpression(call) || call.expression === argument) return undefined;
    const declaration = this.symbolOf(call.expression)?.valueDeclaration;
    const callee =
      declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : declaration;
    if (!ts.isFunctionLike(callee) || callee.getSourceFile().isDeclarationFile) return undefined;
    const name = callee.parameters[call.arguments.indexOf(argument as TS.Expression)]?.name;
    return name && ts.isIdentifier(name) ? name : undefined;
  }

  /** The longest expression that picks a part of a variable, as `a.b[0]!` does of `a`. */
  private outermost(use: TS.Node): TS.Node {
    const { ts } = this;
    const { parent } = use;
    const isInside =
      ts.isPropertyAccessExpression(parent) ||
      ts.isElementAccessExpression(parent) ||
      ts.isNonNullExpression(parent) ||
      ts.isParenthesizedExpression(parent) ||
      ts.isAsExpression(parent);
    return isInside && parent.expression === use ? this.outermost(parent) : use;
  }

  private changes(name: TS.Node): boolean {
    const { ts } = this;
    const use = this.outermost(name);
    const { parent } = use;
    if (ts.isCallExpression(parent)) {
      if (parent.expression !== use)
        return parent.arguments[0] === use && parent.expression.getText() === "Object.assign";
      return ts.isPropertyAccessExpression(use) && CHANGING_METHODS.test(use.name.text);
    }
    const isStep =
      (ts.isPostfixUnaryExpression(parent) || ts.isPrefixUnaryExpression(parent)) &&
      [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator);
    return (
      isStep || ts.isDeleteExpression(parent) || (this.isAssignment(parent) && parent.left === use)
    );
  }

  isAssignment(node: TS.Node): node is TS.BinaryExpression {
    const { FirstAssignment, LastAssignment } = this.ts.SyntaxKind;
    const kind = this.ts.isBinaryExpression(node) ? node.operatorToken.kind : -1;
    return kind >= FirstAssignment && kind <= LastAssignment;
  }

  /** Whether a literal's type stays that one value, and is not widened to `string`. */
  keepsItsType(node: TS.Node): boolean {
    const { ts, checker } = this;
    const { parent } = node;
    if (ts.isVariableDeclaration(parent) && !parent.type)
      return checker.getTypeAtLocation(parent.name).isStringLiteral();
    return (
      (ts.isExpression(node) && checker.getContextualType(node) !== undefined) ||
      ts.findAncestor(
        node,
        (each) => ts.isAsExpression(each) && ts.isConstTypeReference(each.type),
      ) !== undefined
    );
  }

  /** An expression without the brackets and assertions around it. */
  bare(node: TS.Node): TS.Node {
    const { ts } = this;
    const isWrapped =
      ts.isParenthesizedExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isSatisfiesExpression(node) ||
      ts.isNonNullExpression(node) ||
      ts.isAwaitExpression(node);
    return isWrapped ? this.bare(node.expression) : node;
  }
}
