import { isDeepStrictEqual } from "node:util";
import { documentsIn } from "@kindsmith/manifests/files";
import type { ManifestObject } from "@kindsmith/manifests/objects";
import { type Edit, type Editable, liftBraces, type Replacement, replaced } from "./edits.js";
import type { Remedy } from "./examine.js";
import { at, type Steps } from "./written.js";

export interface ManifestFix {
  object: ManifestObject;
  /** Which of the file's documents holds the object. */
  document: number;
  steps: Steps;
  remedy: Remedy;
}

/** Edits the text, and gives the result only if it reads as just the objects that were meant. */
export function fixManifest(source: Editable, fixes: ManifestFix[]): Edit | undefined {
  const valuesIn = (text: string) => documentsIn(text, source.file).map(({ node }) => node.value);
  const lineStarts = [0, ...[...source.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const expected = valuesIn(source.text);
  const replacements = fixes.flatMap(({ object, document, steps, remedy }) => {
    const path = [...object.at, ...steps];
    const { line = 1, column = 1 } = object.node.origin.locate?.(path) ?? {};
    const key = (lineStarts[line - 1] ?? 0) + column - 1;
    const found =
      remedy === "lift"
        ? lift(source.text, key, column - 1)
        : retype(source.text, key, object.apiVersion, remedy.apiVersion);
    if (found.length === 0) return [];
    const holder = at(expected[document], path.slice(0, -1)) as Record<string, unknown>;
    const name = String(path.at(-1));
    if (remedy === "lift") {
      Object.assign(holder, holder[name]);
      delete holder[name];
    } else holder[name] = remedy.apiVersion;
    return found;
  });
  const text = replacements.length > 0 && replaced(source.text, replacements);
  return text && isDeepStrictEqual(valuesIn(text), expected) ? { source, text } : undefined;
}

function retype(text: string, key: number, from: string, to: string): Replacement[] {
  const start = key + (/^["']?apiVersion["']?\s*:\s*["']?/.exec(text.slice(key))?.[0].length ?? 0);
  return text.startsWith(from, start) ? [{ start, end: start + from.length, text: to }] : [];
}

function lift(text: string, key: number, depth: number): Replacement[] {
  const rest = text.slice(key);
  const [flow] = /^["']?\w+["']?\s*:\s*\{[^{}]*\}/.exec(rest) ?? [];
  if (flow) return liftBraces(text, key, key + flow.indexOf("{"), key + flow.length - 1);
  const block = new RegExp(
    String.raw`^\w+:[ \t]*(#[^\r\n]*)?(\r?\n)( {${depth + 1},})(\S[^\n]*(?:\n\3[^\n]*)*)`,
  );
  const [all, comment, newline, indent, members = ""] = block.exec(rest) ?? [];
  if (!all) return [];
  const margin = " ".repeat(depth);
  const lifted = members.replaceAll(`\n${indent}`, `\n${margin}`);
  const before = comment ? comment + newline + margin : "";
  return [{ start: key, end: key + all.length, text: before + lifted }];
}
