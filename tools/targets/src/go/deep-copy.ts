import { block, type GoFile } from "./go-file.js";
import { type GoType, QUANTITY, RUNTIME } from "./go-types.js";
import type { GoStruct } from "./layout.js";

export function declareDeepCopy(file: GoFile, { name, kind, fields }: GoStruct): void {
  const copies = fields
    // TypeMeta holds two strings, and has no method to copy them.
    .filter((field) => !(field.embedded && field.name === "TypeMeta"))
    .flatMap((field) => unshare(file, field.type, `in.${field.name}`, `out.${field.name}`, 1));
  file.add(
    block(`func (in *${name}) DeepCopyInto(out *${name})`, ["*out = *in", ...copies]),
    block(`func (in *${name}) DeepCopy() *${name}`, [
      block("if in == nil", ["return nil"]),
      `out := new(${name})`,
      "in.DeepCopyInto(out)",
      "return out",
    ]),
  );
  if (!kind) return;
  file.add(
    "// DeepCopyObject implements runtime.Object.\n" +
      block(`func (in *${name}) DeepCopyObject() ${file.symbol(RUNTIME, "Object")}`, [
        block("if in == nil", ["return nil"]),
        "return in.DeepCopy()",
      ]),
  );
}

/** The statements that give `to`, which was assigned `from`, memory of its own. */
function unshare(file: GoFile, type: GoType, from: string, to: string, depth: number): string[] {
  if (type.form === "named") return type.deep ? [`${from}.DeepCopyInto(&${to})`] : [];
  const [key, value, copied] = [`key${depth}`, `value${depth}`, `copy${depth}`];
  if (type.form === "pointer") {
    // Only Quantity's DeepCopy takes and returns a value.
    const isQuantity = type.of === QUANTITY;
    if (type.of.form === "named" && type.of.deep && !isQuantity)
      return [`${to} = ${from}.DeepCopy()`];
    const content = isQuantity ? `${from}.DeepCopy()` : `*${from}`;
    return [block(`if ${from} != nil`, [`${copied} := ${content}`, `${to} = &${copied}`])];
  }
  const isSlice = type.form === "slice";
  const clone = `${to} = ${file.symbol(isSlice ? "slices" : "maps", "Clone")}(${from})`;
  const each = isSlice
    ? unshare(file, type.of, `${from}[${key}]`, `${to}[${key}]`, depth + 1)
    : unshare(file, type.of, value, copied, depth + 1);
  if (each.length === 0) return [clone];
  if (isSlice) return [clone, block(`for ${key} := range ${from}`, each)];
  const body = [`${copied} := ${value}`, ...each, `${to}[${key}] = ${copied}`];
  return [clone, block(`for ${key}, ${value} := range ${from}`, body)];
}
