/** A parsed CEL expression, which the evaluator, the type checker and the cost estimate all walk. */
export type Expression =
  | { form: "literal"; value: unknown }
  | { form: "name"; name: string }
  | { form: "select"; target: Expression; field: string; optional: boolean }
  | { form: "has"; target: Expression; field: string }
  | { form: "index"; target: Expression; index: Expression; optional: boolean }
  | { form: "list"; items: { value: Expression; optional: boolean }[] }
  | { form: "map"; entries: { key: Expression; value: Expression; optional: boolean }[] }
  | { form: "logic"; operator: "&&" | "||"; operands: Expression[] }
  | { form: "choice"; test: Expression; yes: Expression; no: Expression }
  | Call
  | Macro;

/** A function, a method or an operator. A method's receiver is its first argument. */
export interface Call {
  form: "call";
  name: string;
  args: Expression[];
  method: boolean;
}

/** A call that binds variables, as in `range.all(item, body)` or `range.map(item, filter, body)`. */
export interface Macro {
  form: "macro";
  name: MacroName;
  range: Expression;
  variables: string[];
  filter: Expression | undefined;
  body: Expression;
}

/** For each macro, the number of variables that it binds, by its number of arguments. */
export const MACROS = {
  all: { 2: 1, 3: 2 },
  exists: { 2: 1, 3: 2 },
  exists_one: { 2: 1, 3: 2 },
  existsOne: { 3: 2 },
  map: { 2: 1, 3: 1 },
  filter: { 2: 1 },
  transformList: { 3: 2, 4: 2 },
  transformMap: { 3: 2, 4: 2 },
  transformMapEntry: { 3: 2, 4: 2 },
  sortBy: { 2: 1 },
  optMap: { 2: 1 },
  optFlatMap: { 2: 1 },
} satisfies Record<string, Record<number, number>>;

export type MacroName = keyof typeof MACROS;

/** The expressions directly inside one. */
export function partsOf(node: Expression): Expression[] {
  switch (node.form) {
    case "select":
    case "has":
      return [node.target];
    case "index":
      return [node.target, node.index];
    case "list":
      return node.items.map(({ value }) => value);
    case "map":
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case "logic":
      return node.operands;
    case "choice":
      return [node.test, node.yes, node.no];
    case "call":
      return node.args;
    case "macro":
      return [node.range, ...(node.filter ? [node.filter] : []), node.body];
    default:
      return [];
  }
}

/** An expression that no server would compile. */
export class CompileError extends Error {}

export function reject(message: string): never {
  throw new CompileError(message);
}
