import { dirname } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import type { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { openManifests } from "@kindsmith/manifests/open";
import { loadTargets } from "@kindsmith/manifests/targets";
import { validateSettings } from "./validate-settings.js";

/** Makes the builds of `validate --render` on the config's paths, so that the lock pins what they fetch. */
export async function pinRenders(config: Config, lock: Lock, observer: Observer): Promise<void> {
  if (config.validate?.render === false) return;
  const paths = config.validate?.paths ?? [dirname(config.file)];
  const settings = await validateSettings([`--config=${config.file}`, "--", ...paths]);
  const targets = await loadTargets({ ...settings, ...observer });
  const build = { targets, mayFetch: true };
  await openManifests(paths, { ...settings, ...observer, build, lock });
}
