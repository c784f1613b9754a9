import { type LoadManifest, providerVersion } from "./provider-version.js";
import { type ResourceClass, type ResourceKind, resourceClass } from "./resource-class.js";
import type { Pulumi } from "./sdk.js";

/** Makes the classes of one group version. */
export interface ResourceModule {
  resource(kind: ResourceKind): ResourceClass;
  patch(kind: ResourceKind): ResourceClass;
  /**
   * Lets Pulumi turn a reference to one of these resources, such as a component's output, back
   * into an object. The first registration of a module wins, so built-in groups are left to the
   * official SDK.
   */
  register(): void;
}

/** @param module the middle part of a type token, such as `core/v1` */
export function resourceModule(
  pulumi: Pulumi,
  loadManifest: LoadManifest,
  module: string,
): ResourceModule {
  const classes = new Map<string, ResourceClass>();
  const version = () => providerVersion(pulumi, loadManifest);
  const define = (suffix: "" | "Patch") => (kind: ResourceKind) => {
    const made = resourceClass(pulumi, version, module, kind, suffix);
    // A kind named `FooPatch` has the token of `Foo`'s patch, and the better claim to it.
    if (!suffix || !classes.has(made.__pulumiType)) classes.set(made.__pulumiType, made);
    return made;
  };
  return {
    resource: define(""),
    patch: define("Patch"),
    register: () =>
      pulumi.runtime.registerResourceModule("kubernetes", module, {
        construct(name, type, urn) {
          const known = classes.get(type);
          if (known) return new known(name, undefined, { urn });
          // Another package may hold other kinds of the same group version.
          const fields = ["apiVersion", "kind", "metadata", "spec", "status"];
          const props = Object.fromEntries(fields.map((field) => [field, undefined]));
          return new pulumi.CustomResource(type, name, props, { urn });
        },
      }),
  };
}
