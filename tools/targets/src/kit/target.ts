import type { Api, CrdManifest } from "@kindsmith/core/model/api";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import type { ExampleObject, ExampleWriter } from "./example.js";
import type { DeclaredSurface } from "./surface.js";

/** One API in a package. */
export interface Edition {
  /** The subpath that holds it, such as `v1.34`. Empty for an API at the package's root. */
  prefix: string;
  api: Api;
  /**
   * The whole CRDs that the API was read from, in order of name. Absent where there are none, as
   * for every embedded minor.
   */
  crds?: CrdManifest[];
  /** Why some or all of the sources gave no whole CRDs, as the end of a sentence. */
  whyCrdsAreMissing?: string;
  /**
   * Where `api` is only an outline: by module, the class names of all the types that it stands for.
   *
   * @internal
   */
  classNames?: Map<string, string[]>;
}

/** The hand-written packages that a standalone package can carry. */
export type VendoredPackage = "runtime" | "validate";

/** What a target may know about kindsmith's own packages. */
export interface Toolkit {
  /** The range by which a generated package depends on one of ours, such as `@kindsmith/models`. */
  rangeOf(name: string): string;
  /** A hand-written package's built files, by path inside `dist/`, for a standalone package. */
  filesOf(name: VendoredPackage): OutputFile[];
  /** The third-party dependencies of those files. */
  dependenciesOf(name: VendoredPackage): Record<string, string>;
}

/** The `repository` of a `package.json`, which npm checks against a release's provenance. */
export interface RepositoryField {
  type: "git";
  url: string;
  /** The package's folder, from the repository's root. Absent if it is outside. */
  directory?: string;
}

/** What a target is asked to write. */
export interface PackagePlan {
  /** An npm package name. */
  name: string;
  /** The version for the manifest: that of the package already in place, if there is one. */
  version: string;
  /** The user's own API comes first, if there is one, and then each embedded minor in order. */
  apis: Edition[];
  /** Whether the package carries the runtime and its borrowed types, and needs none of ours. */
  standalone: boolean;
  toolkit: Toolkit;
  /** The values of the options that the target declares, from `--option` or the config file. */
  options: Record<string, string>;
  /** Where the package is kept, if the config has a `repository`. */
  repository?: RepositoryField;
  /**
   * With `"split": "group"`, the package that carries the runtime and the borrowed types for those
   * of the groups, and the range by which they depend on it. Its own plan has this too.
   *
   * @internal
   */
  base?: { name: string; range: string };
}

/** A setting that users give as `--option NAME=VALUE`, or under `options` in the config. */
export interface TargetOption {
  description: string;
  /** The value when the user gives none. */
  default?: string;
  /** The only values that are allowed. */
  choices?: readonly string[];
  /** Whether generating fails without a value. */
  required?: boolean;
}

/**
 * Turns APIs into the files of one package. It reads no files and writes none, and gives the same
 * result for the same plan. To refuse a plan, it throws an `InputError`.
 */
export interface Target {
  /** Lower-case letters, digits and hyphens. The files go to `<out>/<name>/`. */
  name: string;
  options?: Readonly<Record<string, TargetOption>>;
  /** The package's files. */
  emit(plan: PackagePlan): OutputFile[] | Promise<OutputFile[]>;
  /** More files, such as a manifest and a README, for a target that keeps them apart from code. */
  packaging?(plan: PackagePlan): OutputFile[] | Promise<OutputFile[]>;
  /**
   * What the package exports, from which `kindsmith changeset` tells a breaking release from a
   * harmless one. TypeScript declarations and JSON Schemas need none, as it reads those itself.
   */
  surface?(plan: PackagePlan): DeclaredSurface | Promise<DeclaredSurface>;
  /**
   * The most that the package holds of an API: its types, its limits too, or even its CEL rules,
   * which is the default. A change to what it does not hold calls for no release of it.
   */
  holds?: "types" | "limits" | "rules";
  /** Writes manifests as a program in the package's types, for `convert` and the site's tabs. */
  example?: ExampleWriter;
  /**
   * Why `example` gives nothing for an object, which `convert` then tells the user.
   *
   * @internal
   */
  whyNoExample?(object: ExampleObject): string | undefined;
  /**
   * What `convert` says of a field's null that stands in the program, but never reaches the server.
   *
   * @internal
   */
  whyNoNull?: string;
}

/**
 * A target whose files can be made one API group at a time, so that only the groups that changed
 * are made again, and only one is in memory. `emit` gives those of `emitOwn` and of `emitShared`.
 *
 * @internal
 */
export interface TargetByGroup extends Target {
  /** The files that one group's types and CRDs decide alone. It is not told any version. */
  emitOwn(plan: PackagePlan): OutputFile[];
  /** All of an API that `emitShared` and `packaging` read. Of a CRD they get the name and group. */
  outline(api: Api): Pick<Edition, "api" | "classNames">;
  emitShared(plan: PackagePlan): OutputFile[];
}

/** Gives a target its types. Make the result the default export of the target's module. */
export function defineTarget(target: Target): Target {
  return target;
}

/** The path of an edition's module inside a package, without an extension. */
export function modulePath(edition: Edition, module: string): string {
  return ["dist", edition.prefix, module].filter(Boolean).join("/");
}
