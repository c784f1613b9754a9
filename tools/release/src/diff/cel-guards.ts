import { type Expression, parse } from "@kindsmith/validate/internal-cel";

/** Undefined where the answer depends on more than the absent fields. */
type Truth = boolean | undefined;

/**
 * Whether a rule is sure to pass for every object that lacks the given fields, as
 * `!has(self.tls) || self.port == 443` is without `tls`. It follows only `has`, `!`, `&&`, `||`
 * and `?:`, and answers no where it cannot tell.
 */
export function passesWithout(rule: string, absent: ReadonlySet<string>): boolean {
  if (absent.size === 0) return false;
  try {
    return truthOf(parse(rule), absent) === true;
  } catch {
    // No server would take the rule.
    return false;
  }
}

function truthOf(node: Expression, absent: ReadonlySet<string>): Truth {
  switch (node.form) {
    case "literal":
      return typeof node.value === "boolean" ? node.value : undefined;
    case "call": {
      const operand = node.name === "!" ? truthOf(node.args[0] as Expression, absent) : undefined;
      return operand === undefined ? undefined : !operand;
    }
    case "logic": {
      // In CEL one deciding operand settles the result, even if the other is an error.
      const deciding = node.operator === "||";
      const operands = node.operands.map((operand) => truthOf(operand, absent));
      if (operands.includes(deciding)) return deciding;
      return operands.includes(undefined) ? undefined : !deciding;
    }
    case "choice": {
      const truth = truthOf(node.test, absent);
      return truth === undefined ? undefined : truthOf(truth ? node.yes : node.no, absent);
    }
    case "has": {
      const { target, field } = node;
      const isOwn = target.form === "name" && target.name === "self";
      return isOwn && absent.has(field) ? false : undefined;
    }
    default:
      return undefined;
  }
}
