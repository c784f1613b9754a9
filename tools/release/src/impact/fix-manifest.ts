import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@kindsmith/core/model/collections";
import { documentsIn } from "@kindsmith/manifests/files";
import { type ManifestObject, objectsIn } from "@kindsmith/manifests/objects";
import { type Edit, type Editable, liftBraces, type Replacement, replaced } from "./edits.js";
import type { Remedy } from "./examine.js";
import { at, lifted, type Steps } from "./written.js";

/** An edit of the key at a place in a file, which is a part of an object of this kind. */
export interface ManifestFix extends Pick<ManifestObject, "apiVersion" | "kind"> {
  line: number;
  column: number;
  /** The key's path in the object as it was examined. A patch may have moved it in its list. */
  steps: Steps;
  remedy: Remedy;
}

/** Edits the text, and gives the result only if it reads as just the objects that were meant. */
export function fixManifest(source: Editable, fixes: ManifestFix[]): Edit | undefined {
  const nodesIn = (text: string) => documentsIn(text, source.file).map(({ node }) => node);
  const lineStarts = [0, ...[...source.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const documents = nodesIn(source.text);
  const expected = documents.map(({ value }) => value);
  const byKind = groupBy(fixes, ({ apiVersion, kind }) => `${apiVersion} ${kind}`);
  const replacements: Replacement[] = [];
  for (const [index, document] of documents.entries()) {
    for (const object of objectsIn(document)) {
      for (const { line, column, steps, remedy } of byKind.get(
        `${object.apiVersion} ${object.kind}`,
      ) ?? []) {
        for (const inner of pathsLike(object.node.value, steps)) {
          const path = [...object.at, ...inner];
          const position = document.origin.locate?.(path);
          if (position?.line !== line || position.column !== column) continue;
          const key = (lineStarts[line - 1] ?? 0) + column - 1;
          const found =
            remedy === "lift"
              ? lift(source.text, key, column - 1)
              : retype(source.text, key, object.apiVersion, remedy.apiVersion);
          if (found.length === 0) continue;
          replacements.push(...found);
          expected[index] =
            remedy === "lift"
              ? lifted(expected[index], path)
              : withValue(expected[index], path, remedy.apiVersion);
        }
      }
    }
  }
  const text = replacements.length > 0 && replaced(source.text, replacements);
  const isAsMeant =
    text &&
    isDeepStrictEqual(
      nodesIn(text).map(({ value }) => value),
      expected,
    );
  return isAsMeant ? { source, text } : undefined;
}

/** The paths in a value that differ from the given one only in their indexes. */
function pathsLike(value: unknown, [step, ...rest]: Steps): Steps[] {
  if (value === undefined) return [];
  if (step === undefined) return [[]];
  const keys = typeof step === "number" && Array.isArray(value) ? [...value.keys()] : [step];
  return keys.flatMap((key) => pathsLike(at(value, [key]), rest).map((path) => [key, ...path]));
}

function withValue(holder: unknown, [step, ...rest]: Steps, value: string): unknown {
  if (step === undefined) return value;
  const inner = withValue(at(holder, [step]), rest, value);
  return Array.isArray(holder)
    ? holder.with(step as number, inner)
    : { ...Object(holder), [step]: inner };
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
  const moved = members.replaceAll(`\n${indent}`, `\n${margin}`);
  const before = comment ? comment + newline + margin : "";
  return [{ start: key, end: key + all.length, text: before + moved }];
}
