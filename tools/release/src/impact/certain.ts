// What schemas do not say about which edits keep an object's meaning.
import type { Kind } from "@kindsmith/core/model/api";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { isObject } from "@kindsmith/runtime/internal";
import type { Pair } from "./upgrade.js";
import { at, UNKNOWN, type Written } from "./written.js";

/** Objects whose fields Kubernetes moved one level up, with the same names and meanings. */
export const LIFTED = new Set(["core/v1/PodResourceClaim.source"]);

/** Versions whose successors have other defaults, or read an empty selector in another way. */
const OTHER_MEANINGS =
  /^((extensions|apps|policy|apiextensions\.k8s\.io)\/v1beta\d |admissionregistration\.k8s\.io\/v1beta1 \w+Webhook)/;

export function isKnownLift({ old, next }: Pair, name: string, holder: Record<string, unknown>) {
  const inner = holder[name];
  if (!LIFTED.has(`${old.id}.${name}`) || !isObject(inner)) return false;
  const keys = Object.keys(inner);
  const hasRoom = (key: string) => !(key in holder) && next.fields.some((f) => f.name === key);
  return keys.length > 0 && keys.every(hasRoom);
}

/** Whether an object that fits two versions of its kind means the same in both. */
export function meansTheSame(from: Kind, to: Kind, { value, open }: Written): boolean {
  if (OTHER_MEANINGS.test(`${apiVersionOf(from)} ${from.kind}`)) return false;
  if (from.resource?.scope !== to.resource?.scope) return false;
  if (from.group !== "flowcontrol.apiserver.k8s.io" || from.kind === "FlowSchema") return true;
  // Before v1, no shares meant the default of 30.
  const shares = at(value, ["spec", "limited", "nominalConcurrencyShares"]);
  if (shares === undefined) return !open?.has(at(value, ["spec", "limited"]));
  return shares !== 0 && shares !== UNKNOWN;
}
