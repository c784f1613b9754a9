// Flux's post-build substitution, which is a subset of the shell's.
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { ifReadable } from "../files.js";

export type Variables = ReadonlyMap<string, string>;

/** An escaped `$${`, or a variable with no other inside it. */
const VARIABLE = /\$\$(?=\{)|\$\{([A-Za-z_]\w*)((?:[^{}$]|\$(?!\{))*)\}/g;
const DEFAULT = /^(:?)[-=](.*)$/s;
/** How deep variables may stand in the defaults of others. */
const MAX_NESTING = 8;

/** A text with its variables replaced. It is undefined when a variable's value is not known. */
export function substitute(text: string, variables: Variables): string | undefined {
  // Marks that no manifest can hold stand for what later rounds must leave alone.
  const [DOLLAR, UNKNOWN] = ["\ufffe", "\uffff"];
  let result = text;
  for (let round = 0; round < MAX_NESTING && result.includes("${"); round++) {
    result = result.replace(VARIABLE, (_, name: string | undefined, rest: string) => {
      if (name === undefined) return DOLLAR;
      const value = variables.get(name)?.replaceAll("$", DOLLAR);
      if (rest === "") return value ?? UNKNOWN;
      const [, orEmpty, fallback] = DEFAULT.exec(rest) ?? [];
      if (fallback === undefined) return UNKNOWN;
      return value === undefined || (orEmpty && value === "") ? fallback : value;
    });
  }
  return result.includes(UNKNOWN) ? undefined : result.replaceAll(DOLLAR, "$");
}

/**
 * What a substituted text is once it is read again. Flux substitutes in YAML that it wrote itself,
 * with no quotes around a text that starts with a variable, so `${replicas}` can become a number.
 */
export function reread(written: string, substituted: string): unknown {
  if (!written.startsWith("${") || /\n|: | #|[:\s]$/.test(written)) return substituted;
  const yaml = Buffer.from(`value: ${substituted}`);
  const [document] = ifReadable(() => parseDocuments(yaml, "")) ?? [];
  return document ? document.node.get("value").value : substituted;
}
