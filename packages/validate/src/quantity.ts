import { Quantity } from "@kindsmith/runtime/quantity";

/** An amount in thousandths, to which the server rounds resources. Undefined if it is not one. */
export function millisOf(value: unknown): bigint | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  try {
    return Quantity.parse(value).toMillis();
  } catch {
    return undefined;
  }
}
