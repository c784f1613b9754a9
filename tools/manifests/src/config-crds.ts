import type { Config } from "@kindsmith/core/config/config";
import { packagesOf } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { flattenSources, isEmbeddedSource } from "@kindsmith/core/sources/load";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { schemaLocationOf } from "@kindsmith/core/sources/schema-location";
import { DEFAULT_MINOR } from "@kindsmith/core/sources/snapshot/embedded";
import { loadByGroup } from "./crd-groups.js";

const loaded = new WeakMap<Config, Promise<Api[]>>();

/** The custom kinds that a config gives. They are read once. */
export function crdsOfConfig({
  config,
  ...observer
}: Observer & { config?: Config }): Promise<Api[]> {
  if (!config) return Promise.resolve([]);
  const apis = loaded.get(config) ?? apisOfConfig(config, observer);
  loaded.set(config, apis);
  return apis;
}

/**
 * The newest API of the config's sources and of each of its packages, as `generate` reads them. The
 * lock is followed, but never written. One that cannot be read gets a warning, since the manifests
 * may not need it.
 */
async function apisOfConfig(config: Config, { onWarning, onProgress }: Observer): Promise<Api[]> {
  const lock = new Lock(config.file);
  const apis: Api[] = [];
  const extra = (config.validate?.crds ?? [])
    .filter((source) => !schemaLocationOf(source))
    .flatMap((source) =>
      packagesOf({ name: "validate.crds", sources: [source], kubernetes: config.kubernetes }),
    );
  for (const entry of [...packagesOf({ ...config, name: "the config's sources" }), ...extra]) {
    const sources = flattenSources(entry.sources).filter((each) => !isEmbeddedSource(each));
    if (sources.length === 0) continue;
    const kubernetes = entry.kubernetes ?? DEFAULT_MINOR;
    try {
      const context = { lock, kubernetes, pinUrls: entry.pinUrls, onProgress };
      const options = { kubernetes, groups: entry.groups, onProgress };
      apis.push(...(await loadByGroup(sources, context, options)).apis);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onWarning?.(`the CRDs of ${entry.name} are not used: ${error.message}`);
    }
  }
  return apis;
}
