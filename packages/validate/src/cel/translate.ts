// Rewrites a rule into the CEL that the library evaluates. The library has no two-variable macros,
// takes only names in has(), matches with JavaScript's patterns and cannot be told to do otherwise.
import type { ASTNode } from "@marcbachmann/cel-js";
import { FUNCTIONS } from "./functions.js";

const NAMESPACES = new Set(["format", "ip", "lists", "optional", "sets", "strings"]);

export function translate(root: ASTNode): { text: string; usesOldSelf: boolean } {
  const translator = new Translator();
  return { text: translator.print(root), usesOldSelf: translator.usesOldSelf };
}

const kubernetes = (name: string, ...args: string[]) => `kubernetes("${name}", [${args}])`;

class Translator {
  usesOldSelf = false;
  /** Iteration variables, which hide a namespace of the same name. */
  private readonly bound = new Set<string>();

  readonly print = (node: ASTNode): string => {
    switch (node.op) {
      case "value":
        return `(${node.input.slice(node.start, node.end)})`;
      case "id":
        this.usesOldSelf ||= node.args === "oldSelf";
        return node.args;
      case ".":
      case ".?":
        return `${this.print(node.args[0])}${node.op}${node.args[1]}`;
      case "[]":
      case "[?]":
        return `${this.print(node.args[0])}${node.op.slice(0, -1)}${this.print(node.args[1])}]`;
      case "list":
        return `dyn([${node.args.map(this.print)}])`;
      case "map":
        return kubernetes("toMap", ...node.args.map((entry) => `[${entry.map(this.print)}]`));
      case "?:": {
        const [test, yes, no] = node.args.map(this.print);
        return `(${test} ? ${yes} : ${no})`;
      }
      case "!_":
      case "-_":
        return `(${node.op[0]}${this.print(node.args)})`;
      case "==":
        return kubernetes("equals", ...node.args.map(this.print));
      case "!=":
        return `(!${kubernetes("equals", ...node.args.map(this.print))})`;
      case "in":
        return kubernetes("isIn", ...node.args.map(this.print));
      case "call":
        return this.call(...node.args);
      case "rcall":
        return this.method(...node.args);
      default:
        return `(${node.args.map(this.print).join(` ${node.op} `)})`;
    }
  };

  private call(name: string, args: ASTNode[]): string {
    const [first] = args;
    if (name === "has" && first?.op === ".") {
      return kubernetes("has", this.print(first.args[0]), JSON.stringify(first.args[1]));
    }
    const printed = args.map(this.print);
    return FUNCTIONS.has(name) ? kubernetes(name, ...printed) : `${name}(${printed})`;
  }

  private method(name: string, receiver: ASTNode, args: ASTNode[]): string {
    if (receiver.op === "id" && NAMESPACES.has(receiver.args) && !this.bound.has(receiver.args)) {
      return this.call(`${receiver.args}.${name}`, args);
    }
    if (/^(all|exists|map|filter|transform|opt|sortBy)/.test(name)) {
      for (const each of args.slice(0, 2)) if (each.op === "id") this.bound.add(each.args);
    }
    const [target, printed] = [this.print(receiver), args.map(this.print)];
    const expanded = expandMacro(name, target, printed);
    if (expanded) return expanded;
    if (FUNCTIONS.has(name)) return kubernetes(name, target, ...printed);
    return `${target}.${name}(${printed})`;
  }
}

/** Spells a macro that the library lacks with those that it has. */
function expandMacro(name: string, target: string, args: string[]): string | undefined {
  const [first, second] = args;
  const last = args.at(-1) as string;
  const pairs = kubernetes("pairs", target);
  const withPair = (body: string) =>
    `cel.bind(${first}, pair__[0], cel.bind(${second}, pair__[1], ${body}))`;
  const transformed = (body: string) =>
    `${pairs}.map(pair__, ${withPair(args.length > 3 ? (args[2] as string) : "true")}, ${withPair(body)})`;
  const ifPresent = (body: string) =>
    `cel.bind(held__, ${target}, held__.hasValue() ? cel.bind(${first}, held__.value(), ${body}) : optional.none())`;

  switch (name) {
    case "all":
    case "exists":
    case "exists_one":
    case "existsOne": {
      const macro = name.replace("One", "_one");
      if (args.length === 2) return `${target}.${macro}(${args})`;
      return `${pairs}.${macro}(pair__, ${withPair(last)})`;
    }
    case "transformList":
      return transformed(last);
    case "transformMap":
      return `kubernetes("toMap", ${transformed(`[${first}, ${last}]`)})`;
    case "transformMapEntry":
      return `kubernetes("mergeMaps", ${transformed(last)})`;
    case "sortBy":
      return `kubernetes("sortPairs", ${target}.map(${first}, [${last}, ${first}]))`;
    case "optMap":
      return ifPresent(`optional.of(dyn(${last}))`);
    case "optFlatMap":
      return ifPresent(last);
    default:
      return undefined;
  }
}
