const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\|\||&&|[!=<>]=|\.\?|\S/g;
/** Raw and triple-quoted strings and comments, which `TOKEN` would misread. */
const UNUSUAL = /\b[bB]?[rR][bB]?["']|"""|'''|\/\//;
const MAX_TOKENS = 1000;

type Truth = boolean | undefined;

/**
 * Whether a rule is sure to pass for every object that lacks the given fields, as
 * `!has(self.tls) || self.port == 443` is without `tls`. It follows only `has`, `!`, `&&`, `||`
 * and `?:`, and answers no where it cannot tell.
 */
export function passesWithout(rule: string, absent: ReadonlySet<string>): boolean {
  const tokens = rule.match(TOKEN) ?? [];
  if (absent.size === 0 || UNUSUAL.test(rule) || tokens.length > MAX_TOKENS) return false;

  const truth = (part: string[]): Truth => {
    const [question] = outermost(part, "?");
    if (question !== undefined) {
      const colon = outermost(part, ":")[0] ?? part.length;
      const condition = truth(part.slice(0, question));
      if (condition === undefined) return undefined;
      return truth(condition ? part.slice(question + 1, colon) : part.slice(colon + 1));
    }
    // In CEL one deciding operand settles && and ||, even if another is an error.
    for (const [operator, decides] of [
      ["||", true],
      ["&&", false],
    ] as const) {
      const cuts = outermost(part, operator);
      if (cuts.length === 0) continue;
      const operands = [-1, ...cuts].map((cut, i) => truth(part.slice(cut + 1, cuts[i])));
      if (operands.includes(decides)) return decides;
      return operands.includes(undefined) ? undefined : !decides;
    }
    if (part[0] === "!") {
      const operand = truth(part.slice(1));
      return operand === undefined ? undefined : !operand;
    }
    if (part[0] === "(" && outermost(part, ")")[0] === part.length - 1) {
      return truth(part.slice(1, -1));
    }
    const text = part.join("");
    if (text === "true" || text === "false") return text === "true";
    return absent.has(/^has\(self\.(\w+)\)$/.exec(text)?.[1] ?? "") ? false : undefined;
  };
  return truth(tokens) === true;
}

/** The positions of a token outside all brackets. */
function outermost(tokens: string[], wanted: string): number[] {
  let depth = 0;
  return tokens.flatMap((token, index) => {
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    return depth === 0 && token === wanted ? [index] : [];
  });
}
