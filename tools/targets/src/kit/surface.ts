/** What a package exports: for each module, as consumers import it, its exports by name. */
export type DeclaredSurface = Record<string, Record<string, SurfaceType>>;

/**
 * An export, or a part of one. A string, such as `int32` or a function's signature, is compared
 * as a whole, and any change to it breaks consumers.
 */
export type SurfaceType = string | SurfaceStructure | SurfaceReference;

/** A type with members or parts. Removing or changing any of them breaks consumers. */
export interface SurfaceStructure {
  /** Any word for what it is, such as `struct` or `list`. */
  kind: string;
  /** Members that consumers must supply, so that adding one breaks them too. */
  required?: Record<string, SurfaceType>;
  /** Members that consumers may leave out. */
  optional?: Record<string, SurfaceType>;
  /** Members that the package always supplies, such as methods and constants. */
  provided?: Record<string, SurfaceType>;
  /** Parts that count by position, such as a list's item type or a function's parameters. */
  parts?: SurfaceType[];
}

/** Stands for another export of the same surface. Types may refer to each other in a circle. */
export interface SurfaceReference {
  module: string;
  export: string;
}
