import type { Config } from "@kindsmith/core/config/config";
import { packagesOf, type ResolvedPackage } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { flattenSources, isEmbeddedSource } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { schemaLocationOf } from "@kindsmith/core/sources/schema-location";
import { DEFAULT_MINOR } from "@kindsmith/core/sources/snapshot/embedded";
import { loadByGroup } from "./crd-groups.js";
import { saveNewPins } from "./pins.js";

export interface ConfigCrdOptions extends Observer {
  config?: Config;
  /** Whether what is fetched for validation alone is added to the config's lock. */
  savesPins?: boolean;
}

const loaded = new WeakMap<Config, Promise<Api[]>>();

/** The custom kinds that a config gives. They are read once. */
export function crdsOfConfig(options: ConfigCrdOptions): Promise<Api[]> {
  const { config } = options;
  if (!config) return Promise.resolve([]);
  const apis = loaded.get(config) ?? apisOfConfig(config, options);
  loaded.set(config, apis);
  return apis;
}

/** Each source of CRDs in `validate.crds` as a package of its own, with its index in that list. */
export function validationPackages({ validate, kubernetes }: Config) {
  return (validate?.crds ?? []).flatMap((source, index) =>
    schemaLocationOf(source)
      ? []
      : packagesOf({ name: "validate.crds", sources: [source], kubernetes }).map((each) => ({
          ...each,
          index,
        })),
  );
}

/**
 * The newest API of the config's sources and of each of its packages, as `generate` reads them, and
 * then of `validate.crds`. One that cannot be read gets a warning, since the manifests may not need it.
 */
async function apisOfConfig(config: Config, options: ConfigCrdOptions): Promise<Api[]> {
  const { onWarning, onProgress } = options;
  const apis: Api[] = [];
  const read = async (entries: ResolvedPackage[], lock: Lock) => {
    for (const entry of entries) {
      const sources = flattenSources(entry.sources).filter((each) => !isEmbeddedSource(each));
      if (sources.length === 0) continue;
      const kubernetes = entry.kubernetes ?? DEFAULT_MINOR;
      try {
        const context = { lock, kubernetes, pinUrls: entry.pinUrls, onProgress };
        const settings = { kubernetes, groups: entry.groups, onProgress };
        apis.push(...(await loadByGroup(sources, context, settings)).apis);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        onWarning?.(`the CRDs of ${entry.name} are not used: ${error.message}`);
      }
    }
  };
  await read(packagesOf({ ...config, name: "the config's sources" }), new Lock(config.file));
  const lock = new Lock(config.file);
  lock.purpose = "validate.crds";
  await read(validationPackages(config), lock);
  if (options.savesPins) await saveNewPins(lock, options);
  return apis;
}
