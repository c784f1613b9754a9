import type { Schema } from "../schema.js";
import { infoOfInstance, typeInfo } from "../type-info.js";

interface Condition {
  type?: string | undefined;
  status?: string | undefined;
  reason?: unknown;
  message?: unknown;
  lastTransitionTime?: Date | string | null | undefined;
  observedGeneration?: number | undefined;
}

interface WithConditions {
  metadata?: { generation?: number | undefined } | undefined;
  status?: { conditions?: Condition[] | null | undefined } | null | undefined;
}

/** The type of a kind's `status.conditions` entries. */
export type ConditionOf<T extends WithConditions> = NonNullable<
  NonNullable<T["status"]>["conditions"]
>[number];

/** A condition without its time, which is worked out. */
export type NewCondition<T extends WithConditions> = Omit<ConditionOf<T>, "lastTransitionTime"> & {
  type: string;
  status: "True" | "False" | "Unknown";
};

export function findCondition<T extends WithConditions>(
  object: T,
  type: string,
): ConditionOf<T> | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}

/**
 * Completes a condition for `applyStatus`, and leaves the object as it is. `lastTransitionTime`
 * is now if the status differs from that of the object's condition of this type, and otherwise
 * stays. `observedGeneration` is the object's generation, unless it is given; inside
 * `updateStatus(reconciled, …)` it is that of `reconciled`. Either is left out if the kind's
 * conditions have no such field.
 *
 * @throws `TypeError` inside an update by name, where the generation that was acted on is unknown
 */
export function nextCondition<T extends WithConditions>(
  object: T,
  condition: NewCondition<T>,
): ConditionOf<T> {
  const fields = conditionFields(object);
  const next: Condition = { ...condition };
  if (fields?.has("lastTransitionTime") !== false) {
    const current: Condition | undefined = findCondition(object, condition.type);
    const kept = current?.status === condition.status ? current.lastTransitionTime : undefined;
    // The server keeps whole seconds.
    const now = new Date(Math.floor(Date.now() / 1000) * 1000);
    const isText = fields?.get("lastTransitionTime")?.type === "string";
    next.lastTransitionTime = kept ?? (isText ? now.toISOString() : now);
  }
  if (fields?.has("observedGeneration") !== false && object.metadata?.generation !== undefined) {
    next.observedGeneration ??= observedGeneration(object.metadata);
  }
  return next;
}

/** Marks metadata that an update has just read. Registered, so that any copy of the client sees it. */
const REREAD = Symbol.for("kindsmith.reread.v1");

type Metadata = NonNullable<WithConditions["metadata"]> & { [REREAD]?: { reconciled?: Metadata } };

/** Runs a change of an object that was read again, whose spec may be newer than any reconciled. */
export async function whileReread(
  current: { metadata: object },
  reconciled: { metadata: object } | undefined,
  change: () => unknown,
): Promise<unknown> {
  const { metadata } = current;
  // It is enumerable so that a spread copy has it too. The codec passes over symbols.
  Object.assign(metadata, { [REREAD]: { reconciled: reconciled?.metadata } });
  try {
    const result = await change();
    correctDeepCopy(result, current as WithConditions);
    return result;
  } finally {
    Reflect.deleteProperty(metadata, REREAD);
  }
}

/** A deep copy has lost the mark, so the conditions that were set in it got the newest generation. */
function correctDeepCopy(result: unknown, current: WithConditions): void {
  const { metadata, status } = (result ?? {}) as WithConditions;
  if (!metadata?.generation || REREAD in metadata || !Array.isArray(status?.conditions)) return;
  for (const condition of status.conditions) {
    const old: Condition | undefined = findCondition(current, condition.type ?? "");
    const fields = ["status", "reason", "message", "observedGeneration"] as const;
    const isNew = fields.some((field) => condition[field] !== old?.[field]);
    if (isNew && condition.observedGeneration === metadata.generation) {
      condition.observedGeneration = observedGeneration(current.metadata ?? {});
    }
  }
}

function observedGeneration({ generation, [REREAD]: reread }: Metadata): number | undefined {
  if (reread?.reconciled) return reread.reconciled.generation;
  if (!reread || generation === 1) return generation;
  throw new TypeError(
    "the spec may have changed since you read it, so the condition's observedGeneration is unknown; give updateStatus the object that you reconciled in place of its name",
  );
}

/** Puts the {@link nextCondition} into the object in memory, as inside `updateStatus`. */
export function setCondition<T extends WithConditions>(
  object: T,
  condition: NewCondition<T>,
): void {
  const next = nextCondition(object, condition);
  const target: WithConditions = object;
  target.status ??= {};
  const conditions = target.status.conditions ?? [];
  const index = conditions.findIndex(({ type }) => type === condition.type);
  target.status.conditions = index < 0 ? [...conditions, next] : conditions.with(index, next);
}

/** Removes a condition from the object in memory, and says whether it was there. */
export function removeCondition(object: WithConditions, type: string): boolean {
  const { status } = object;
  if (!status?.conditions?.some((condition) => condition.type === type)) return false;
  status.conditions = status.conditions.filter((condition) => condition.type !== type);
  return true;
}

/** The fields of an instance's conditions. Undefined where any field may be stored. */
function conditionFields(object: object): ReadonlyMap<string, Schema> | undefined {
  const status = infoOfInstance(object)?.fields.get("status")?.model;
  const condition = status && typeInfo(status).fields.get("conditions")?.items?.model;
  const info = condition && typeInfo(condition);
  return info?.open ? undefined : info?.fields;
}
