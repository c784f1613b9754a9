import type { Json } from "@kindsmith/core/model/api";
import type { PathStep } from "@kindsmith/runtime/internal";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { ExampleObject } from "../kit/example.js";
import { typedManifest } from "./typed-value.js";

export interface LostNull {
  path: PathStep[];
  message: string;
}

const IN_A_PATCH = "a new object is the same, but a patch or kubectl apply no longer clears it";

/**
 * The nulls of a manifest that its program does not send. Those that mean nothing anywhere are
 * passed over: a `creationTimestamp`, and a status that the server does not take from a manifest.
 *
 * @param whyNoNull why the target loses even a field's null that its types take
 */
export function lostNulls(object: ExampleObject, whyNoNull?: string): LostNull[] {
  const ignoresStatus = object.kind.resource?.subresources.includes("status");
  const paths = nullsIn(object.manifest, []).filter(
    (path) => path.at(-1) !== "creationTimestamp" && !(path[0] === "status" && ignoresStatus),
  );
  const typed = paths.length > 0 ? typedManifest(object) : {};
  return paths.flatMap((path) => {
    const written = path.reduce<Json | undefined>(memberOf, typed);
    if (written === null) {
      return whyNoNull && typeof path.at(-1) === "string" ? [{ path, message: whyNoNull }] : [];
    }
    const fate = written === undefined ? "left out" : `written as ${stringifyJson(written)}`;
    return [{ path, message: `the types take no null here, so it is ${fate}; ${IN_A_PATCH}` }];
  });
}

function memberOf(value: Json | undefined, step: PathStep): Json | undefined {
  return Object.hasOwn(Object(value), step) ? Object(value)[step] : undefined;
}

function nullsIn(value: Json, path: PathStep[]): PathStep[][] {
  if (value === null) return [path];
  if (typeof value !== "object") return [];
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([step, member]) =>
    typeof member === "object" ? nullsIn(member, [...path, step]) : [],
  );
}
