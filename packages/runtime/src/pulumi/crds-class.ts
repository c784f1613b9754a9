import { NUMBER_BOUNDS } from "../vocabulary.js";
import { wireInputs } from "./inputs.js";
import { type LoadManifest, providerVersion } from "./provider-version.js";
import type { Properties, Pulumi } from "./sdk.js";

/** What a component needs of `@pulumi/pulumi`, beyond what a resource does. */
export interface PulumiWithComponents extends Pulumi {
  ComponentResource: new (
    type: string,
    name: string,
    props: Properties,
    opts: object,
  ) => { registerOutputs(outputs: Properties): void };
  getProject(): string;
}

export interface CrdManifest {
  metadata: { name: string; annotations?: Record<string, string> };
}

export type CrdsClass = new (
  name: string,
  args?: { include?: readonly string[]; force?: boolean },
  opts?: { retainOnDelete?: boolean; version?: string },
) => { readonly definitions: object[] };

// Stacks store both tokens and the children's names, so none of them may ever change.
const COMPONENT = "kindsmith:index:Crds";
const DEFINITION = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition";

/** Makes the component that installs a package's CRDs. */
export function crdsClass(
  pulumi: PulumiWithComponents,
  loadManifest: LoadManifest,
  crds: CrdManifest[],
): CrdsClass {
  return class Crds extends pulumi.ComponentResource {
    readonly definitions: object[];

    constructor(...[name, args, opts]: ConstructorParameters<CrdsClass>) {
      const chosen = choose(crds, args?.include, name).map(sendable);
      super(COMPONENT, name, {}, opts ?? {});
      const annotations = {
        "pulumi.com/waitFor": "condition=Established",
        // Pulumi's own manager has a random name. A CRD that outlived its stack would still belong
        // to the old name, and every later upgrade would conflict with it.
        "pulumi.com/patchFieldManager": `pulumi-crds-${pulumi.getProject()}`,
        ...(args?.force ? { "pulumi.com/patchForce": "true" } : {}),
      };
      const options = {
        parent: this,
        version: opts?.version ?? providerVersion(pulumi, loadManifest),
        retainOnDelete: opts?.retainOnDelete ?? true,
      };
      this.definitions = chosen.map(({ metadata, ...crd }) => {
        const own = { ...metadata, annotations: { ...metadata.annotations, ...annotations } };
        const props = { ...crd, metadata: own };
        return new pulumi.CustomResource(DEFINITION, `${name}-${metadata.name}`, props, options);
      });
      this.registerOutputs({});
    }
  };
}

function sendable(crd: CrdManifest): CrdManifest {
  const advice = "Install it with kubectl, and leave it out of 'include'.";
  const fail = (problem: string) => new Error(`${problem} in ${crd.metadata.name}. ${advice}`);
  return wireInputs(crd, fail, [...NUMBER_BOUNDS, "example"]);
}

function choose(crds: CrdManifest[], include: readonly string[] | undefined, owner: string) {
  if (include === undefined) return crds;
  const names = crds.map(({ metadata }) => metadata.name);
  const fail = (problem: string) =>
    new Error(`${problem} in Crds ${JSON.stringify(owner)}. The package has ${names.join(", ")}.`);
  if (!Array.isArray(include)) throw fail("'include' must be a plain list of CRD names");
  for (const name of include) {
    if (!names.includes(name)) throw fail(`Unknown CRD ${JSON.stringify(name)}`);
  }
  return crds.filter(({ metadata }) => include.includes(metadata.name));
}
