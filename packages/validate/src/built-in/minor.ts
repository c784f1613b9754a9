import { type ModelClass, type Schema, typeInfo } from "@kindsmith/runtime/v1";

/**
 * The oldest minor that a class can belong to, as far as the rules care. A class does not name its
 * minor, but the rules that came with 1.34 concern pods, and pods gained a field then.
 */
export function leastMinorOf(model: ModelClass): number {
  const { fields } = typeInfo(model);
  if (fields.has("hostnameOverride")) return 34;
  const inner: Schema | undefined =
    fields.get("items")?.items ??
    fields.get("template") ??
    fields.get("jobTemplate") ??
    fields.get("spec");
  return inner?.model ? leastMinorOf(inner.model) : 0;
}
