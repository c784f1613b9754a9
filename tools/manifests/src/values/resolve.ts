import { InputError } from "@kindsmith/core/input-error";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { type Key, Node } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/internal";
import { formatPath, type Problem } from "@kindsmith/validate";
import type { ManifestFile } from "../files.js";
import { type ManifestObject, textAt } from "../objects.js";
import { error } from "../problems.js";
import { substitute } from "./variables.js";

/** A value that only the cluster will know. It keeps the text that stands for it. */
export interface Hidden {
  steps: Key[];
  text: string;
  reason: "encryptedValues" | "unknownValues" | "refused";
}

/** An object as the cluster will get it, as far as that can be known. */
export interface Resolved {
  object: ManifestObject;
  hidden: Hidden[];
  /** The paths of the texts that substitution turned into something else, such as a number. */
  retyped: Set<string>;
  /** What stops Flux from substituting. */
  refusals: Problem[];
}

/** What a file says of the values of its objects. */
export type ValueSources = Pick<ManifestFile, "variables" | "hasPlaceholders">;

const ENCRYPTED = /^ENC\[[\w-]+,data:.*\]$/s;
const PLACEHOLDER = /\$\{|ENC\[/;
const FLUX_SWITCH = "kustomize.toolkit.fluxcd.io/substitute";

/** Takes SOPS' own key out of an object, and substitutes its variables. */
export function resolveValues(object: ManifestObject, sources: ValueSources): Resolved {
  const { variables, hasPlaceholders } = sources;
  const { value, origin } = object.node;
  const hidden: Hidden[] = [];
  const retyped = new Set<string>();
  const refusals: Problem[] = [];
  if (!isObject(value)) return { object, hidden, retyped, refusals };
  const { sops, ...withoutSops } = value;
  const isEncrypted = isObject(sops);
  const isOff = ["labels", "annotations"].some(
    (key) => textAt(value, "metadata", key, FLUX_SWITCH) === "disabled",
  );
  const steps: Key[] = [];

  const resolveText = (text: string, isKey: boolean): unknown => {
    const hide = (reason: Hidden["reason"], shown = text) => {
      hidden.push({ steps: isKey ? [...steps, shown] : [...steps], text, reason });
      return shown;
    };
    const refuse = (message: string) => {
      refusals.push(error(isKey ? [...steps, text] : [...steps], "substitution", message));
      return hide("refused");
    };
    if (isEncrypted && ENCRYPTED.test(text)) return hide("encryptedValues");
    if (hasPlaceholders && PLACEHOLDER.test(text)) return hide("unknownValues");
    if (!variables || isOff || !/\$[${]/.test(text)) return text;
    const outcome = substitute(text, variables);
    if ("refusal" in outcome) {
      // What looks like a name in a Secret may be a part of a password.
      const name = object.kind === "Secret" ? undefined : outcome.name;
      return refuse(`\${${name ?? "…"}} ${outcome.refusal}`);
    }
    if (!outcome.isCertain) return hide("unknownValues", outcome.text);
    try {
      const result = isKey ? outcome.text : reread(text, outcome.text);
      if (typeof result !== "string") retyped.add(formatPath(steps));
      return result;
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      return refuse(
        "is no longer YAML once Flux has substituted; put quotes in the variable's value",
      );
    }
  };
  const resolveMember = (key: Key, member: unknown) => {
    steps.push(key);
    const result = resolve(member);
    steps.pop();
    return result;
  };
  const resolve = (each: unknown): unknown => {
    if (typeof each === "string") return resolveText(each, false);
    if (Array.isArray(each)) return each.map((item, index) => resolveMember(index, item));
    if (!isObject(each)) return each;
    return Object.fromEntries(
      Object.entries(each).map(([written, member]) => {
        const key = resolveText(written, true) as string;
        return [key, resolveMember(key, member)];
      }),
    );
  };

  const node = new Node(resolve(isEncrypted ? withoutSops : value), origin);
  const apiVersion = textAt(node.value, "apiVersion") || object.apiVersion;
  const kind = textAt(node.value, "kind") || object.kind;
  return { object: { ...object, node, apiVersion, kind }, hidden, retyped, refusals };
}

/**
 * What a substituted text is once it is read again. Flux substitutes in YAML that it wrote itself,
 * with no quotes around a text that needs none, so `${replicas}` can become a number.
 */
function reread(written: string, substituted: string): unknown {
  const hadQuotes = /^([\s#,[\]{}&*!|>'"%@`]|[-?] |---)|[\n\t]|: | #|[:\s]$/.test(written);
  if (hadQuotes) return substituted;
  return parseDocuments(Buffer.from(`value: ${substituted}\n`), "")[0]?.node.get("value").value;
}

/** The problems that hold whatever the hidden values turn out to be. */
export function certainProblems(problems: Problem[], now: Resolved, old?: Resolved): Problem[] {
  const identity = ({ steps, text }: Hidden) => `${formatPath(steps)} ${text}`;
  const onlyIn = (these: Hidden[], others: Hidden[]) => {
    const known = new Set(others.map(identity));
    return these.filter((each) => !known.has(identity(each)));
  };
  const before = old?.hidden ?? [];
  const dependsOnHidden = dependence([...now.hidden, ...before]);
  // A hidden value that is written the same on both sides is no change.
  const mayBeUnchanged = dependence([...onlyIn(now.hidden, before), ...onlyIn(before, now.hidden)]);
  const quotesHidden = ({ code, message }: Problem) =>
    now.hidden.length > 0 && (code === "not-checked" || PLACEHOLDER.test(message));
  return problems
    .filter((problem) =>
      problem.code === "immutable"
        ? !mayBeUnchanged(problem)
        : problem.code === "unknown-field" || !(dependsOnHidden(problem) || quotesHidden(problem)),
    )
    .map((problem) => {
      if (!now.retyped.has(problem.path)) return problem;
      const advice = "Flux drops the quotes around a variable, so put them in its value";
      return { ...problem, message: problem.message.replace(/put it in quotes$/, advice) };
    });
}

/** Says whether a problem is about a hidden value, something in it, or something that holds it. */
function dependence(hidden: Hidden[]): (problem: Problem) => boolean {
  const prefixesOf = (steps: Key[]) => steps.map((_, end) => formatPath(steps.slice(0, end)));
  const paths = new Set(hidden.map(({ steps }) => formatPath(steps)));
  const holders = new Set(hidden.flatMap(({ steps }) => prefixesOf(steps)));
  return ({ path, steps, code }) => {
    if (paths.has(path) || prefixesOf(steps).some((each) => paths.has(each))) return true;
    return holders.has(path) && code !== "wrong-type" && !code.startsWith("deprecated");
  };
}
