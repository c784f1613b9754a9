import type { ModelClass, Schema, SchemaType } from "../schema.js";
import type { ResolvedType } from "../type-info.js";

/** The part of a schema that the codec reads. All steps have one layout, which keeps its loop quick. */
export interface Step {
  type: SchemaType | "opaque";
  items: Step | undefined;
  model: ModelClass | undefined;
  /** The model's type, from its first use on. */
  resolved: ResolvedType | undefined;
}

export function stepFor({ type, items, model, opaque }: Schema): Step {
  return {
    type: opaque ? "opaque" : type,
    items: items && stepFor(items),
    model,
    resolved: undefined,
  };
}

export const ANY: Step = /*#__PURE__*/ stepFor({ type: "any" });
