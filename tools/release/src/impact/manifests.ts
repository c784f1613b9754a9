import { InputError } from "@kindsmith/core/input-error";
import { typeOf } from "@kindsmith/core/model/query";
import { listFiles } from "@kindsmith/core/sources/io/files";
import { Coverage } from "@kindsmith/manifests/coverage";
import { documentsOf, type ManifestFile } from "@kindsmith/manifests/files";
import { isOfKinds, type ManifestObject, objectsIn } from "@kindsmith/manifests/objects";
import { type OpenOptions, openManifests } from "@kindsmith/manifests/open";
import { coverageLines, skippedLine, titleOf } from "@kindsmith/manifests/reporters/reporter";
import { looksLikeManifest } from "@kindsmith/manifests/repository/tool-files";
import { countSkipped, emptySummary, type Summary } from "@kindsmith/manifests/result";
import { ResultsOfFile } from "@kindsmith/manifests/results-of-file";
import { resolveValues } from "@kindsmith/manifests/values/resolve";
import { code, prose, series } from "../diff/wording.js";
import { examine, type ValueEffect } from "./examine.js";
import { ManifestFixes } from "./manifest-fixes.js";
import type { Place, Report } from "./report.js";
import type { Upgrade } from "./upgrade.js";
import { at, UNKNOWN } from "./written.js";

/** The index of the new API among the targets that charts are rendered for. */
const NEW = 1;

/** Looks at the manifests, charts and overlays that `validate` would find. */
export async function examineManifests(
  upgrade: Upgrade,
  paths: string[],
  options: OpenOptions,
  report: Report,
): Promise<void> {
  const coverage = new Coverage();
  const fixes = new ManifestFixes(paths, options.config?.file);
  const run = new ManifestRun(upgrade, report, fixes, options.skipKinds ?? []);
  for (const file of await openManifests(paths, { ...options, coverage })) {
    if (file.skip && file.skip !== "toolFiles") countSkipped(run.summary, file.skip);
    if (file.skip || file.targets?.includes(NEW) === false) continue;
    try {
      run.file(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.addUnreadable(error.message);
    }
  }
  const listed = () => paths.flatMap((path) => (path === "-" ? [] : [...listFiles(path)]));
  fixes.addTo(report, () => listed().filter((file) => !options.isExcluded?.(file)));
  const gaps = coverageLines({ ...run.summary, coverage: coverage.summary(0, 0) });
  report.notChecked.push(
    ...[...(skippedLine(run.summary) + gaps).matchAll(/^(?:Skipped|Not checked:) (.*)/gm)].map(
      ([, line]) => line as string,
    ),
  );
  if (run.unknownKinds.size === 0) return;
  const names = series([...run.unknownKinds].sort().map((name) => code(name)));
  report.notChecked.push(`what neither API has, which is for kindsmith validate: ${names}`);
}

class ManifestRun {
  readonly summary: Summary = emptySummary("");
  readonly unknownKinds = new Set<string>();

  constructor(
    private readonly upgrade: Upgrade,
    private readonly report: Report,
    private readonly fixes: ManifestFixes,
    private readonly skipKinds: string[],
  ) {}

  file(file: ManifestFile): void {
    const places = new ResultsOfFile(file, [""]);
    let hasObjects = false;
    for (const { node } of documentsOf(file)) {
      for (const object of objectsIn(node)) {
        if (file.isExcluded?.(object)) continue;
        if (!object.apiVersion || !object.kind) {
          if (looksLikeManifest(object.node.value))
            this.report.notChecked.push(`${file.file}: an object without apiVersion or kind`);
          continue;
        }
        hasObjects = true;
        for (const effect of this.effectsOn(object, file)) {
          const place = this.place(effect, object, places);
          if (place) this.noteFix(effect, place, object, file);
        }
      }
    }
    if (hasObjects) this.report.checked.files++;
  }

  private noteFix(
    { steps, remedy, verdict }: ValueEffect,
    place: Place,
    { apiVersion, kind }: ManifestObject,
    { madeBy, isPartial }: ManifestFile,
  ): void {
    if (remedy && !isPartial && madeBy !== "pipe") {
      const origin = { isBuilt: madeBy !== undefined, isTemplate: madeBy === "helm" };
      this.fixes.propose({ ...place, ...origin, apiVersion, kind, steps, remedy });
    } else if (verdict === "breaks") this.fixes.doubt(place);
  }

  private effectsOn(written: ManifestObject, file: ManifestFile): ValueEffect[] {
    const { upgrade } = this;
    if (isOfKinds(written, this.skipKinds)) {
      countSkipped(this.summary, "objects");
      return [];
    }
    const { object, hidden } = resolveValues(written, file);
    const { apiVersion, kind: name } = object;
    const kind = upgrade.kindNamed(apiVersion, name);
    if (!kind) {
      const isUpgraded = upgrade.kindNamed(apiVersion, name, upgrade.next) !== undefined;
      if (!isUpgraded && (upgrade.hasGroupOf(apiVersion) || apiVersion.includes("${")))
        this.unknownKinds.add(`${apiVersion} ${name}`);
      return [];
    }
    const value = hidden.length > 0 ? structuredClone(object.node.value) : object.node.value;
    for (const { steps } of hidden) {
      const holder = at(value, steps.slice(0, -1));
      if (holder && typeof holder === "object") Reflect.set(holder, steps.at(-1) ?? "", UNKNOWN);
    }
    return examine(upgrade, typeOf(upgrade.old, kind.type), { value, isPartial: file.isPartial });
  }

  /** Finds the line as `validate` does, which also hides secrets and heeds its comments. */
  private place(
    effect: ValueEffect,
    object: ManifestObject,
    places: ResultsOfFile,
  ): Place | undefined {
    const problem = { ...effect, code: effect.change, severity: "error" as const };
    const verdicts = [{ problems: [problem], isUnknown: false }];
    places.add(object, { object, verdicts, skipped: [], isUpdate: false }, []);
    const result = places.results.pop();
    const [finding] = result?.problems ?? [];
    if (!result || !finding) {
      countSkipped(this.summary, "silencedFindings");
      for (const cause of effect.causes) this.report.affected.add(cause);
      return undefined;
    }
    const { file = result.file, line, column, path } = finding;
    const built = result.builtFrom ? `, built from ${result.builtFrom}` : "";
    const message = `${finding.message} (${prose(titleOf(result) + built).replace(/\.$/, "")})`;
    this.report.add({ file, line, column }, { ...effect, path, message });
    // A patch that repeats the version does not spare the object's own file.
    if (path === "apiVersion" && file !== result.file)
      this.report.add(
        { file: result.file, line: result.line, column: 1 },
        { ...effect, path, message },
      );
    return { file, line, column };
  }
}
