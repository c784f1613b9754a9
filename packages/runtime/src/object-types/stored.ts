import type { ScopeOf } from "./facts.js";

/**
 * An object as a server returns it: with `metadata`, which has its name, uid and resource version,
 * and its namespace if the kind is namespaced.
 */
export type Stored<T> = T & {
  metadata: (T extends { metadata?: infer Metadata } ? NonNullable<Metadata> : unknown) &
    (ScopeOf<T> extends "Namespaced" ? StoredMetadata & { namespace: string } : StoredMetadata);
};

interface StoredMetadata {
  name: string;
  uid: string;
  resourceVersion: string;
}
