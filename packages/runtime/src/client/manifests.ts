import { infoOfInstance } from "../type-info.js";
import { encode } from "../v1.js";
import type { Discovery } from "./discovery.js";
import type { CallOptions } from "./options.js";
import type { AnyObject, Client, TypeMeta } from "./resource-types.js";

type Manifest = AnyObject & TypeMeta & { metadata: { name: string } };

const isCrd = ({ apiVersion, kind }: TypeMeta) =>
  apiVersion.startsWith("apiextensions.k8s.io/") && kind === "CustomResourceDefinition";
const isNamespace = ({ apiVersion, kind }: TypeMeta) => apiVersion === "v1" && kind === "Namespace";

/** The calls for objects that say their own kind. `Client` says what each does. */
export function manifestCalls(
  resource: Client["resource"],
  discovery: Discovery,
): Omit<Client, "resource"> {
  /** A file mixes scopes and namespaces, so that of the options serves only where one is missing. */
  async function locate<Options extends CallOptions>(value: unknown, given: Options | undefined) {
    const object = manifestOf(value);
    const Class = await discovery.classOf(object, given?.signal);
    const own = object.metadata.namespace || given?.namespace;
    const options = { ...given, namespace: Class.scope === "Cluster" ? undefined : own };
    return { object, calls: resource(Class), options };
  }

  const apply: Client["apply"] = async (value, given) => {
    const { object, calls, options } = await locate(value, given);
    const stored = await calls.apply(object, options);
    if (isCrd(object) && !given?.dryRun) {
      for (const type of kindsDefinedBy(stored)) discovery.expect(type);
    }
    return stored;
  };

  return {
    apply,
    async applyAll(values, options) {
      // A mistake in any of them is found before the first is sent.
      const objects = Array.from(values, (value, index) =>
        manifestOf(value, `object ${index + 1}`),
      );
      const rank = (object: Manifest) => (isNamespace(object) || isCrd(object) ? 0 : 1);
      const inOrder = [...objects.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
      const stored: Awaited<ReturnType<typeof apply>>[] = [];
      for (const [index, object] of inOrder) stored[index] = await apply(object, options);
      return stored;
    },
    async get(value, given) {
      const { object, calls, options } = await locate(value, given);
      return calls.get(object.metadata.name, options);
    },
    async delete(value, given) {
      const { object, calls, options } = await locate(value, given);
      return calls.delete(object.metadata.name, options);
    },
    discover: async (type, options) => discovery.classOf(type, options?.signal),
  };
}

function manifestOf(value: unknown, label = "the object"): Manifest {
  const info = typeof value === "object" && value !== null ? infoOfInstance(value) : undefined;
  const { apiVersion, kind } = info?.kind ?? {};
  const object = (
    info ? { ...encode(value as object), apiVersion, kind } : value
  ) as AnyObject | null;
  const names = [object?.apiVersion, object?.kind, object?.metadata?.name];
  if (names.every((name) => name && typeof name === "string")) return object as Manifest;
  throw new TypeError(`${label} needs an apiVersion, a kind and a metadata.name`);
}

function kindsDefinedBy(crd: AnyObject): TypeMeta[] {
  const { group, names, versions } = crd.spec as {
    group: string;
    names: { kind: string };
    versions: { name: string; served: boolean }[];
  };
  const served = versions.filter((version) => version.served);
  return served.map(({ name }) => ({ apiVersion: `${group}/${name}`, kind: names.kind }));
}
