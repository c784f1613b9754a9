import type { Config } from "@kindsmith/core/config/config";
import type { Api } from "@kindsmith/core/model/api";
import { LIST_META, OBJECT_META } from "@kindsmith/core/model/query";
import { builtInKinds } from "@kindsmith/core/model/select-kinds";
import { isMinor } from "@kindsmith/core/model/versions";
import type { ClusterOptions } from "@kindsmith/core/sources/cluster/kubeconfig";
import { displayUrl, isUrl } from "@kindsmith/core/sources/io/address";
import { STANDARD_INPUT } from "@kindsmith/core/sources/io/files";
import type { LeftOutKind, Observer } from "@kindsmith/core/sources/observer";
import { embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";

/** An API that manifests are checked against. */
export interface Target {
  /** What the user called it: `1.34`, `production.json.gz` or `context staging`. */
  name: string;
  /** What messages call it: `Kubernetes 1.34` or `production.json.gz (Kubernetes 1.33)`. */
  title: string;
  /** The minor whose rules apply. */
  kubernetes: string;
  /** The server's own version, as in `v1.33.4-eks-e386d34`, if it was asked. */
  version?: string;
  /** The API that the built-in kinds come from. */
  base: Api;
  /** Kinds that are added to those of `base`. A later entry's take the place of an earlier one's. */
  additions: Addition[];
  /** The kinds whose schemas could not be read. */
  leftOut: LeftOutKind[];
  /** Where to look for the JSON Schema of a kind that has no CRD. */
  schemaLocations?: string[];
}

export interface Addition {
  api: Api;
  /** Whether its built-in kinds count too. Those of `--crd` do not. */
  withBuiltIn: boolean;
}

export interface TargetOptions extends Observer {
  /** API arguments, each of which is one target. */
  apis: string[];
  /** Live clusters, each of which is one target. */
  clusters: ClusterOptions[];
  /** API arguments whose custom kinds are added to every target. */
  crds: string[];
  config?: Config;
  /** The embedded minor to use where nothing else gives the built-in kinds. */
  defaultMinor(): string;
}

/** Reads the APIs to check against. With none named, that is the default minor. */
export async function loadTargets(options: TargetOptions): Promise<Target[]> {
  const { apis, clusters } = options;
  const named = apis.length + clusters.length > 0 ? apis : [options.defaultMinor()];
  const targets: Target[] = [];
  for (const source of new Set(named)) targets.push(await targetOfArgument(source, options));
  for (const cluster of clusters) {
    const { loadCluster } = await import("@kindsmith/core/sources/cluster/load-cluster");
    const notes = observing(options);
    const { api, context } = await loadCluster(cluster, notes.observer);
    targets.push(targetOf(`context ${context}`, api, notes, options));
  }
  const stored = options.config?.validate?.crds ?? [];
  if (options.crds.length + stored.length === 0) return targets;
  const { schemaLocationOf } = await import("@kindsmith/core/sources/schema-location");
  const locations = [...options.crds, ...stored].flatMap((each) => schemaLocationOf(each) ?? []);
  for (const target of locations.length > 0 ? targets : []) target.schemaLocations = locations;
  const crds = options.crds.filter((each) => !schemaLocationOf(each));
  if (crds.length === 0) return targets;

  const { loadByGroup } = await import("./crd-groups.js");
  const { Lock } = await import("@kindsmith/core/sources/lock/lock");
  const { observer, leftOut } = observing(options);
  const settings = { kubernetes: named.find(isMinor) ?? options.defaultMinor(), ...observer };
  const added = await loadByGroup(crds, { ...settings, lock: new Lock() }, settings);
  if (!added.isOnlyCrds && added.apis.some((api) => builtInKinds(api).length > 0)) {
    const titles = targets.map(({ title }) => title).join(" and ");
    options.onWarning?.(
      `--crd takes only custom kinds, so the built-in kinds that it was given are not used, and those of ${titles} are; to check against that API, name it with --kubernetes`,
    );
  }
  return targets.map((target) => ({
    ...target,
    additions: [...target.additions, ...added.apis.map((api) => ({ api, withBuiltIn: false }))],
    leftOut: [...target.leftOut, ...leftOut],
  }));
}

async function targetOfArgument(source: string, options: TargetOptions): Promise<Target> {
  if (isMinor(source)) {
    const title = `Kubernetes ${source}`;
    const base = embeddedSchemas(source);
    return { name: source, title, kubernetes: source, base, additions: [], leftOut: [] };
  }
  const { loadApi } = await import("@kindsmith/core/sources/load");
  const notes = observing(options);
  const api = await loadApi([source], {
    kubernetes: options.defaultMinor(),
    checkCrds: false,
    ...notes.observer,
  });
  const name = source === "-" ? STANDARD_INPUT : isUrl(source) ? displayUrl(source) : source;
  return targetOf(name, api, notes, options);
}

/** An API without the core group, such as a folder of CRDs, is added to the default minor. */
function targetOf(
  name: string,
  api: Api,
  { leftOut, version }: Notes,
  options: TargetOptions,
): Target {
  const hasCore = builtInKinds(api).some(({ group }) => group === "");
  const isWhole = hasCore && OBJECT_META in api.types && LIST_META in api.types;
  const base = isWhole ? api : embeddedSchemas(options.defaultMinor());
  return {
    name,
    // The documents in Kubernetes' own repository do not say which minor they describe.
    title: base.kubernetes ? `${name} (Kubernetes ${base.kubernetes})` : name,
    kubernetes: base.kubernetes ?? options.defaultMinor(),
    // A server that emulates an earlier minor has the version of a later one.
    version: version?.startsWith(`v${base.kubernetes}.`) ? version : undefined,
    base,
    additions: isWhole ? [] : [{ api, withBuiltIn: true }],
    leftOut,
  };
}

/** What is heard while an API is read. */
interface Notes extends Pick<Target, "leftOut" | "version"> {
  observer: Observer;
}

function observing({ onProgress, onWarning }: Observer): Notes {
  const notes: Notes = {
    leftOut: [],
    observer: {
      onProgress,
      onWarning,
      onKindLeftOut: (kind) => notes.leftOut.push(kind),
      onServerVersion(version) {
        notes.version = version;
      },
    },
  };
  return notes;
}
