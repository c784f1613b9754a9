/**
 * What generated declarations say about their classes beyond the fields.
 *
 * These facts stand in global tables and not in the classes, where any further member would change
 * `keyof` and `Required` for programs that have no use for it. Each entry's name holds the whole
 * fact, so the entries of several minors, packages and runtimes merge without conflict.
 */

declare global {
  /** Has an entry such as `"apps/v1 Deployment": true` for each namespaced kind. */
  interface KindsmithNamespacedKinds {}

  /**
   * Has an entry such as `"ports containerPort"(): Fields<V1Container>` for each required field
   * that identifies a list's items. An entry has one overload for each type that has such a list.
   */
  interface KindsmithListKeys {}

  /** Has an entry such as `limits(): Fields<V1ResourceRequirements>` for each field of quantities. */
  interface KindsmithQuantities {}
}

/** Is related to another of its kind only if `T` is the same, and not just wider or narrower. */
export interface Exactly<in out T> {
  same(value: T): T;
}

/** Recognizes a type by the names of its fields. */
export type Fields<T> = Exactly<keyof T>;

type Lists<Table, Entry, Owner> = Entry extends keyof Table
  ? Table[Entry] extends () => Exactly<keyof Owner>
    ? true
    : false
  : false;

/**
 * The required fields that identify an `Item` of the list in `Owner[Field]`. An entry also matches
 * a copy of its type, such as a CRD's, so it never requires what the item leaves optional.
 */
export type ListKeys<Owner, Field, Item> = keyof {
  [Key in keyof Item as Lists<
    KindsmithListKeys,
    `${Field & string} ${Key & string}`,
    Owner
  > extends true
    ? Item extends Record<Key, unknown>
      ? Key
      : never
    : never]: true;
};

export type HoldsQuantities<Owner, Field> = Lists<KindsmithQuantities, Field, Owner>;

/** A kind's scope. A kind that no table lists promises no namespace. */
export type ScopeOf<T> = T extends { apiVersion?: infer ApiVersion; kind?: infer Kind }
  ? `${ApiVersion & string} ${Kind & string}` extends keyof KindsmithNamespacedKinds
    ? "Namespaced"
    : "Cluster"
  : "Cluster";
