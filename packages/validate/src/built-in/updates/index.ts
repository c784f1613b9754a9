import { stringifyJson, type TypeInfo } from "@kindsmith/runtime/v1";
import { Field } from "../../field.js";
import { has, isFilled, membersAt, textAt, textsIn } from "../../members.js";
import { checkKept, refuse, unlessBothSet } from "./compare.js";
import { UPDATES } from "./kinds.js";
import { asStored } from "./stored.js";
import { tolerateUnchanged } from "./tolerated.js";

/** Judges a decoded object as an update of the decoded `old`, after it was judged by itself. */
export function judgeUpdate(root: Field, old: Field, type: TypeInfo, undecoded: unknown): void {
  const { kind, model } = type;
  if (!kind?.plural || !root.keys.length) return;
  const schema = { type: "object", model } as const;
  const metadata = old.get("metadata");
  const dumped = ["uid", "resourceVersion", "creationTimestamp"].some((key) =>
    isFilled(metadata, key),
  );
  tolerateUnchanged(root, old, schema, kind.kind, dumped);

  const stored = (side: Field) => new Field(asStored(side.value, schema), side.report);
  const [now, earlier] = [stored(root), stored(old)];
  const identity = `name uid${kind.scope === "Cluster" ? "" : " namespace"}`;
  checkKept(now.get("metadata"), earlier.get("metadata"), identity, unlessBothSet);
  if (has(metadata, "deletionTimestamp")) {
    for (const finalizer of membersAt(root, "metadata", "finalizers")) {
      if (!textsIn(metadata.get("finalizers")).includes(finalizer.text)) {
        refuse(finalizer, "cannot be added to an object that is being deleted");
      }
    }
  }
  // A stored object may record what was applied. This goes by a field's name, not its whole path.
  const applied = [
    textAt(metadata, "annotations", "kubectl.kubernetes.io/last-applied-configuration"),
    ...membersAt(metadata, "managedFields").map(
      (entry) => textAt(entry, "operation") === "Apply" && stringifyJson(entry.value),
    ),
  ].join();
  UPDATES[kind.kind]?.({
    now,
    old: earlier,
    spec: now.get("spec"),
    before: earlier.get("spec"),
    dumped,
    assigned: ({ key }) => dumped && !applied.includes(`${key}":`),
    written: { now: root, old },
    undecoded: new Field(undecoded, root.report),
  });
}
