import { type Expression, MACROS, type MacroName, partsOf, reject } from "./expression.js";
import { isKeyword } from "./field-names.js";
import { signaturesOf } from "./signatures.js";
import { type Token, tokensOf, unquote } from "./tokens.js";
import { fitsInt, Uint } from "./values.js";

/** The server's limits. */
const MAX_LENGTH = 100_000;
const MAX_DEPTH = 250;
const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep`;

/** The operators between two values, from the loosest to the tightest. All bind to the left. */
const LEVELS = [
  ["==", "!=", "<", "<=", ">", ">=", "in"],
  ["+", "-"],
  ["*", "/", "%"],
];
const QUALIFIED_TYPE = /^(google\.protobuf\.(Duration|Timestamp)|net\.(IP|CIDR))$/;

/** @throws `CompileError` for text that is not CEL */
export function parse(source: string): Expression {
  if (source.length > MAX_LENGTH) reject(`it has more than ${MAX_LENGTH} characters`);
  const root = new Parser(source).whole();
  // A chain such as `a + b + c` is read in a loop, but whatever walks it will recurse.
  for (let level = [root], depth = 1; level.length > 0; level = level.flatMap(partsOf)) {
    if (depth++ > MAX_DEPTH) reject(TOO_DEEP);
  }
  return root;
}

/** Descends through CEL's grammar, which has a method for each level of precedence. */
class Parser {
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(private readonly source: string) {
    this.tokens = tokensOf(source);
  }

  whole(): Expression {
    const root = this.expression();
    return this.peek().kind === "end" ? root : this.unexpected();
  }

  private expression(): Expression {
    if (++this.depth > MAX_DEPTH) reject(TOO_DEEP);
    let result = this.logic("||");
    if (this.take("?")) {
      const yes = this.logic("||");
      this.expect(":");
      result = { form: "choice", test: result, yes, no: this.expression() };
    }
    this.depth--;
    return result;
  }

  private logic(operator: "&&" | "||"): Expression {
    const operands: Expression[] = [];
    do operands.push(operator === "||" ? this.logic("&&") : this.binary(0));
    while (this.take(operator));
    return operands.length > 1
      ? { form: "logic", operator, operands }
      : (operands[0] as Expression);
  }

  private binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    while (operators.includes(this.peek().text)) {
      left = call(this.next().text, [left, this.binary(level + 1)]);
    }
    return left;
  }

  private unary(): Expression {
    const sign = this.peek().text;
    if ((sign !== "!" && sign !== "-") || this.atNegativeNumber()) return this.member();
    let count = 0;
    while (this.take(sign)) count++;
    // Two signs in a row cancel out before anything looks at them.
    return count % 2 ? call(sign, [this.member()]) : this.member();
  }

  private atNegativeNumber(): boolean {
    return this.peek().text === "-" && /^(int|double)$/.test(this.peek(1).kind);
  }

  private member(): Expression {
    let target = this.primary();
    for (;;) {
      if (this.take("[")) {
        target = { form: "index", target, optional: this.take("?"), index: this.expression() };
        this.expect("]");
      } else if (this.take(".")) {
        const optional = this.take("?");
        const field = this.name();
        if (!optional && this.take("(")) target = method(field, target, this.arguments());
        else target = select(target, field, optional);
      } else return target;
    }
  }

  private primary(): Expression {
    const sign = this.atNegativeNumber() ? this.next().text : "";
    const value = literalOf(this.peek(), sign === "-");
    if (value !== undefined) {
      this.next();
      return { form: "literal", value };
    }
    if (this.take("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (this.take("[")) {
      const item = () => ({ optional: this.take("?"), value: this.expression() });
      return { form: "list", items: this.members("]", item) };
    }
    if (this.take("{")) return { form: "map", entries: this.members("}", () => this.entry()) };
    // A dot in front of a name puts it in the root namespace, and there is no other.
    this.take(".");
    const name = this.name();
    if (isKeyword(name)) reject(`${name} is a reserved word`);
    return this.take("(") ? globalCall(name, this.arguments()) : { form: "name", name };
  }

  private entry() {
    const [optional, key] = [this.take("?"), this.expression()];
    this.expect(":");
    return { optional, key, value: this.expression() };
  }

  /** The contents of a list or a map, which may end in a comma. */
  private members<T>(close: string, read: () => T): T[] {
    const members: T[] = [];
    if (!this.take(",")) {
      while (this.peek().text !== close) {
        members.push(read());
        if (!this.take(",")) break;
      }
    }
    this.expect(close);
    return members;
  }

  private arguments(): Expression[] {
    const args: Expression[] = [];
    if (this.take(")")) return args;
    do args.push(this.expression());
    while (this.take(","));
    this.expect(")");
    return args;
  }

  private name(): string {
    return this.peek().kind === "name" ? this.next().text : this.unexpected();
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] as Token;
  }

  private next(): Token {
    return this.tokens[this.position++] as Token;
  }

  private take(symbol: string): boolean {
    return this.peek().text === symbol && !!this.next();
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) this.unexpected();
  }

  private unexpected(): never {
    const { kind, text, at } = this.peek();
    if (kind === "end") reject("it ends too early");
    const rest = JSON.stringify(this.source.slice(at, at + 12).trim());
    const what = /^["']$/.test(text) ? "a string is not closed" : `unexpected ${rest}`;
    reject(`${what} at character ${at + 1}`);
  }
}

/** Undefined for a token that is no literal. */
function literalOf({ kind, text }: Token, negative: boolean): unknown {
  const tooLarge = (type: string) =>
    reject(`${negative ? "-" : ""}${text} does not fit in ${type}`);
  switch (kind) {
    case "quoted":
      return unquote(text);
    case "double":
      return Number.isFinite(+text) ? (negative ? -text : +text) : tooLarge("a double");
    case "int": {
      const value = negative ? -BigInt(text) : BigInt(text);
      return fitsInt(value) ? value : tooLarge("an int");
    }
    case "uint": {
      const value = BigInt(text.slice(0, -1));
      return value < 2n ** 64n ? new Uint(value) : tooLarge("a uint");
    }
    default:
      return /^(true|false|null)$/.test(text) ? JSON.parse(text) : undefined;
  }
}

function call(name: string, args: Expression[]): Expression {
  return { form: "call", name, args, method: false };
}

function select(target: Expression, field: string, optional: boolean): Expression {
  const isShort = target.form !== "select" || target.target.form === "name";
  const name = isShort && !optional ? `${dottedName(target)}.${field}` : "";
  return QUALIFIED_TYPE.test(name)
    ? { form: "name", name }
    : { form: "select", target, field, optional };
}

function dottedName(node: Expression): string {
  if (node.form === "select" && !node.optional) return `${dottedName(node.target)}.${node.field}`;
  return node.form === "name" ? node.name : "";
}

function globalCall(name: string, args: Expression[]): Expression {
  const [first] = args;
  if (name !== "has" || args.length !== 1) return call(name, args);
  if (first?.form !== "select" || first.optional) {
    reject("has() takes a field, as in has(self.name); for a key write 'key' in self");
  }
  return { form: "has", target: first.target, field: first.field };
}

function method(name: string, range: Expression, args: Expression[]): Expression {
  const qualified = range.form === "name" ? `${range.name}.${name}` : "";
  if (signaturesOf(qualified).length > 0) return call(qualified, args);
  const counts: Record<number, number> = Object.hasOwn(MACROS, name)
    ? MACROS[name as MacroName]
    : {};
  const count = counts[args.length];
  if (!count) return { form: "call", name, args: [range, ...args], method: true };
  const variables = args
    .splice(0, count)
    .map((each) => (each.form === "name" ? each.name : reject(`${name}() must start with a name`)));
  if (variables[0] === variables[1]) reject(`the variables of ${name}() must differ`);
  const body = args.pop() as Expression;
  return { form: "macro", name: name as MacroName, range, variables, filter: args[0], body };
}
