import { counted } from "@kindsmith/core/counted";
import { InputError } from "@kindsmith/core/input-error";
import { groupBy } from "@kindsmith/core/model/collections";
import { projectsWith, type UsedKind } from "@kindsmith/core/sources/catalog/catalog";
import type { Observer } from "@kindsmith/core/sources/observer";
import { checkFiles } from "@kindsmith/manifests/check-files";
import { Coverage } from "@kindsmith/manifests/coverage";
import { documentsOf, ifReadable } from "@kindsmith/manifests/files";
import { objectsIn } from "@kindsmith/manifests/objects";
import { openManifests } from "@kindsmith/manifests/open";
import { emptySummary } from "@kindsmith/manifests/result";
import { loadTargets } from "@kindsmith/manifests/targets";
import { addForValidation } from "@kindsmith/targets/generate/add-for-validation";
import { type Settings, validateSettings } from "./validate-settings.js";

/**
 * Adds the projects of the kinds that `validate` has no schema for, and gives the lines to print.
 *
 * @param args those that `validate` would get
 */
export async function addFrom(args: string[], observer: Observer): Promise<string[]> {
  const settings = await validateSettings(args);
  const unknown = await unknownKinds(settings, observer);
  if (unknown.length === 0) return ["Every kind in these manifests has a schema already."];
  const { added, left } = await addForValidation(unknown, settings.config, observer);
  const lines = added.map(
    ({ source, kinds }) =>
      `Added ${source} to validate.crds, for ${counted(kinds.length, "kind")}.`,
  );
  for (const [project, kinds] of groupBy(left, (kind) => projectsWith(kind)[0])) {
    const names = kinds.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).join(", ");
    lines.push(
      project
        ? `That release of ${project} does not serve ${names}; name your cluster's in the config.`
        : `The catalogue lacks ${names}; put their CRDs or JSON Schemas in validate.crds.`,
    );
  }
  return lines;
}

async function unknownKinds(settings: Settings, observer: Observer): Promise<UsedKind[]> {
  const targets = await loadTargets({ ...settings, ...observer });
  const { render } = settings;
  const build = render === false ? undefined : { targets, mayFetch: render === true };
  const coverage = new Coverage();
  const options = { ...settings, build, coverage, ...observer };
  const files = await openManifests(settings.paths, options);
  const summary = emptySummary("");
  for await (const _ of checkFiles(files, targets, summary, { ...options, countsValid: true }));
  if (summary.valid + summary.invalid + summary.unknownKind === 0) {
    throw new InputError("found no Kubernetes object", { file: settings.paths.join(", ") });
  }
  const unbuilt = summary.coverage?.gaps.filter(({ cause }) => !/^no(Schema|Object)$/.test(cause));
  if (summary.unreadable > 0 || unbuilt?.length) {
    observer.onWarning?.(
      "some manifests were not read or built, so their kinds are not counted; kindsmith validate says which",
    );
  }
  const objects = files
    .flatMap((file) => (file.skip ? [] : (ifReadable(() => documentsOf(file)) ?? [])))
    .flatMap(({ node }) => [...objectsIn(node)]);
  const byKind = groupBy(objects, ({ apiVersion, kind }) => `${apiVersion} ${kind}`);
  return coverage.kindsWithoutSchema.map((each) => ({
    ...each,
    objects: byKind.get(`${each.apiVersion} ${each.kind}`)?.map(({ node }) => node.value),
  }));
}
