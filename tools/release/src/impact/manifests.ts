import { InputError } from "@kindsmith/core/input-error";
import { typeOf } from "@kindsmith/core/model/query";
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
import { editable } from "./edits.js";
import { examine, type ValueEffect } from "./examine.js";
import { fixManifest, type ManifestFix } from "./fix-manifest.js";
import type { Report } from "./report.js";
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
  const run = new ManifestRun(upgrade, report, options.skipKinds ?? []);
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
  const gaps = coverageLines({ ...run.summary, coverage: coverage.summary(0, 0) });
  report.notChecked.push(
    ...[...(skippedLine(run.summary) + gaps).matchAll(/^(?:Skipped|Not checked:) (.*)/gm)].map(
      ([, line]) => line as string,
    ),
  );
  if (run.unknownKinds.size === 0) return;
  const names = series([...run.unknownKinds].sort().map((name) => code(name)));
  report.notChecked.push(`what the old API lacks, which is for kindsmith validate: ${names}`);
}

class ManifestRun {
  readonly summary: Summary = emptySummary("");
  readonly unknownKinds = new Set<string>();

  constructor(
    private readonly upgrade: Upgrade,
    private readonly report: Report,
    private readonly skipKinds: string[],
  ) {}

  file(file: ManifestFile): void {
    const places = new ResultsOfFile(file, [""]);
    const fixes: ManifestFix[] = [];
    let hasObjects = false;
    for (const [document, { node }] of documentsOf(file).entries()) {
      for (const object of objectsIn(node)) {
        if (file.isExcluded?.(object)) continue;
        if (!object.apiVersion || !object.kind) {
          if (looksLikeManifest(object.node.value))
            this.report.notChecked.push(`${file.file}: an object without apiVersion or kind`);
          continue;
        }
        hasObjects = true;
        for (const effect of this.effectsOn(object, file)) {
          const { steps, remedy } = effect;
          const isReported = this.place(effect, object, places);
          if (remedy && isReported) fixes.push({ object, document, steps, remedy });
        }
      }
    }
    if (hasObjects) this.report.checked.files++;
    // Patches and templates may count on what a built file says, so only a person can change it.
    const isPlain = !file.madeBy && !file.isForKustomize && !file.isPartial && !file.parse;
    const source = isPlain && fixes.length > 0 && editable(file.file, file.read());
    const edit = source && fixManifest(source, fixes);
    if (edit) this.report.edits.push(edit);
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
      if (upgrade.hasGroupOf(apiVersion) || apiVersion.includes("${"))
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
  private place(effect: ValueEffect, object: ManifestObject, places: ResultsOfFile): boolean {
    const problem = { ...effect, code: effect.change, severity: "error" as const };
    const verdicts = [{ problems: [problem], isUnknown: false }];
    places.add(object, { object, verdicts, skipped: [], isUpdate: false }, []);
    const result = places.results.pop();
    const [finding] = result?.problems ?? [];
    if (!result || !finding) {
      countSkipped(this.summary, "silencedFindings");
      for (const cause of effect.causes) this.report.affected.add(cause);
      return false;
    }
    const { file = result.file, line, column, path } = finding;
    const built = result.builtFrom ? `, built from ${result.builtFrom}` : "";
    const message = `${finding.message} (${prose(titleOf(result) + built).replace(/\.$/, "")})`;
    this.report.add({ file, line, column }, { ...effect, path, message });
    return true;
  }
}
