import { type ASTNode, Environment } from "@marcbachmann/cel-js";

/** Undefined where the answer depends on more than the absent fields. */
type Truth = boolean | undefined;

let parser: Environment | undefined;

/**
 * Whether a rule is sure to pass for every object that lacks the given fields, as
 * `!has(self.tls) || self.port == 443` is without `tls`. It follows only `has`, `!`, `&&`, `||`
 * and `?:`, and answers no where it cannot tell.
 */
export function passesWithout(rule: string, absent: ReadonlySet<string>): boolean {
  if (absent.size === 0) return false;
  parser ??= new Environment({ enableOptionalTypes: true });
  try {
    return truthOf(parser.parse(rule).ast, absent) === true;
  } catch {
    // The rule is malformed, past the parser's limits, or in a rare form that it does not know.
    return false;
  }
}

function truthOf(node: ASTNode, absent: ReadonlySet<string>): Truth {
  switch (node.op) {
    case "value":
      return typeof node.args === "boolean" ? node.args : undefined;
    case "!_": {
      const operand = truthOf(node.args, absent);
      return operand === undefined ? undefined : !operand;
    }
    case "||":
    case "&&": {
      // In CEL one deciding operand settles the result, even if the other is an error.
      const deciding = node.op === "||";
      const operands = node.args.map((operand) => truthOf(operand, absent));
      if (operands.includes(deciding)) return deciding;
      return operands.includes(undefined) ? undefined : !deciding;
    }
    case "?:": {
      const [condition, ifTrue, ifFalse] = node.args;
      const truth = truthOf(condition, absent);
      return truth === undefined ? undefined : truthOf(truth ? ifTrue : ifFalse, absent);
    }
    case "call": {
      const [name, [argument]] = node.args;
      if (name !== "has" || argument?.op !== ".") return undefined;
      const [holder, field] = argument.args;
      return holder.op === "id" && holder.args === "self" && absent.has(field) ? false : undefined;
    }
    default:
      return undefined;
  }
}
