import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { append } from "@kindsmith/core/model/collections";
import { sha256 } from "@kindsmith/core/sha256";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Coverage } from "../coverage.js";
import { ifReadable, type ManifestFile } from "../files.js";
import { saveNewPins } from "../pins.js";
import { Builder } from "../render/builder.js";
import { Fetcher } from "../render/fetcher.js";
import { sectionsOf } from "../render/helm-places.js";
import { asUnused } from "../repository/layout.js";
import type { Surroundings } from "../repository/surroundings.js";
import { realPath, type WorkTree } from "../repository/work-tree.js";
import type { Target } from "../targets.js";
import type { Variables } from "../values/variables.js";
import { Deployment, type Job, type Outcome } from "./deployment.js";
import type { PlanOptions } from "./options.js";
import { Scope } from "./scope.js";
import { servedBy, servedIn } from "./served.js";

/** How often charts are rendered in all, as the CRDs that one brings may switch on more in another. */
const MAX_ROUNDS = 4;

/** The parts of a chart that `helm template` prints or takes in. */
const RENDERED_WITH_CHART = /^(templates|crds|charts)\/|^(Chart|values)\.yaml$/;

/**
 * Puts what would be deployed in place of the files that it is made from. A build that fails becomes a
 * file that cannot be read.
 *
 * @throws {@link InputError} when fetching is allowed, and helm or kustomize is needed and missing
 */
export async function plan(
  surroundings: Surroundings,
  loose: Variables | undefined,
  options: PlanOptions & Required<Pick<PlanOptions, "build">>,
): Promise<ManifestFile[]> {
  const { targets, mayFetch } = options.build;
  const scope = new Scope(surroundings, loose, options.skipKinds ?? []);
  const builder = new Builder(mayFetch, options);
  const lock = mayFetch ? (options.lock ?? lockFor(surroundings.tree, options)) : undefined;
  const fetcher = new Fetcher(builder, lock, options);
  const shared = {
    tree: surroundings.tree,
    layout: scope.layout,
    builder,
    fetcher,
    given: options.variables,
  };

  const deploy = async (target: Target): Promise<Deployment> => {
    let served: Promise<string[]> | undefined;
    let built: string[] = [];
    const capabilities = async () => {
      served ??= servedBy(target, options).then((kinds) => [
        ...kinds,
        ...servedIn(surroundings.files),
      ]);
      return { version: target.version ?? `${target.kubernetes}.0`, served: await served, built };
    };
    for (let round = 1; ; round++) {
      const deployment = new Deployment(scope, { ...shared, capabilities });
      await deployment.run();
      if (!served || round === MAX_ROUNDS) return deployment;
      const known = new Set([...(await served), ...built]);
      const added = servedIn(deployment.outcomes.flatMap(({ files }) => files)).filter(
        (kind) => !known.has(kind),
      );
      if (added.length === 0) return deployment;
      built = [...built, ...added];
    }
  };

  const lists: ManifestFile[][] = [];
  for (const target of targets) {
    const deployment = await deploy(target);
    if (options.coverage) count(deployment.outcomes, scope, options.coverage, options.isExcluded);
    lists.push(filesOf(deployment, scope, options.isExcluded));
  }
  if (options.lock) await fetcher.checkAllArrived();
  else if (lock) await saveNewPins(lock, options);
  return lists.length === 1 ? (lists[0] as ManifestFile[]) : merged(lists);
}

/** Another repository or an earlier commit follows the config's pins, and adds none. */
function lockFor(tree: WorkTree, { config, savesPins }: PlanOptions): Lock {
  const lock = new Lock(config?.file);
  lock.purpose = "validate --render";
  return savesPins && config && tree.contains(realPath(config.file)) ? lock : lock.detached();
}

const rootOf = (job: Job): Job => (job.parent ? rootOf(job.parent) : job);

/** Each build follows the file that it starts from. */
function filesOf(
  deployment: Deployment,
  scope: Scope,
  isExcluded: PlanOptions["isExcluded"],
): ManifestFile[] {
  const { outcomes, consumed, leftOver } = deployment;
  const { layout, surroundings, loose } = scope;
  const byHome = new Map<string, ManifestFile[]>();
  const plain = new Set<string>();
  for (const { job, files, cause } of outcomes) {
    for (const file of files) {
      if (!file.madeBy && !cause) {
        // Several Applications may deploy the same folder.
        const path = layout.placeOf(file.file);
        const isLeftOut =
          plain.has(path) || isExcluded?.(file.file) || !(job.isWanted || scope.reach.has(path));
        plain.add(path);
        if (isLeftOut) continue;
      }
      append(byHome, rootOf(job).home, withoutUnwanted(file, job, scope, isExcluded));
    }
  }
  const rendered = new Set(
    outcomes.flatMap(({ files }) =>
      files.flatMap(({ render, charts = [] }) => render?.chart ?? charts),
    ),
  );
  const isReplaced = ({ foundIn, skip }: ManifestFile, path: string) => {
    if (foundIn === undefined) return plain.has(path) || scope.isBuilt(path);
    const { chart = "", inside = "" } = layout.placeInChart(path) ?? {};
    return (
      !skip && (consumed.has(path) || (rendered.has(chart) && RENDERED_WITH_CHART.test(inside)))
    );
  };
  const asPart = (file: ManifestFile) => ({ ...layout.marked(file), isPartial: true });
  const asLeft = (file: ManifestFile, path: string) => {
    if (file.foundIn === undefined) return file;
    if (leftOver.has(path)) return asPart(file);
    return deployment.isUnused(path) ? asUnused(layout.marked(file)) : layout.marked(file);
  };

  const given = new Set<string>();
  const files = surroundings.files.flatMap((file) => {
    const path = layout.placeOf(file.file);
    const built = byHome.get(path) ?? [];
    byHome.delete(path);
    given.add(path);
    const own = isReplaced(file, path) ? [] : [asLeft(file, path)];
    return [
      ...own,
      ...built.map((each) =>
        each.slot || !each.madeBy ? each : { ...each, foundIn: file.foundIn },
      ),
    ];
  });
  const beyond = [...leftOver]
    .filter((path) => !given.has(path) && !consumed.has(path))
    .map(surroundings.tree.shown)
    .filter((file) => !isExcluded?.(file))
    .map((file) =>
      asPart({
        file,
        foundIn: surroundings.tree.root,
        variables: loose,
        read: () => readBytes(file),
      }),
    );
  return [...files, ...[...byHome.values()].flat(), ...beyond];
}

/** A template or a resource that is not to be checked still goes into the build, so its objects are left out after. */
function withoutUnwanted(
  file: ManifestFile,
  { isWanted, deployer }: Job,
  scope: Scope,
  isExcluded: PlanOptions["isExcluded"],
): ManifestFile {
  const { sourceMapOf } = file;
  if (!sourceMapOf || (isWanted && !isExcluded)) return file;
  return {
    ...file,
    isExcluded(object) {
      const place = sourceMapOf(object)?.([]);
      const source = place?.file ?? file.file;
      // An object that cannot be traced to its file may be from the given paths.
      const isTraced = !isDeepStrictEqual(place, deployer?.placeOf("spec"));
      if (!isWanted && isTraced && !scope.reach.has(scope.layout.placeOf(source))) return true;
      return source !== file.file && Boolean(isExcluded?.(source));
    },
  };
}

function count(
  outcomes: Outcome[],
  scope: Scope,
  coverage: Coverage,
  isExcluded: PlanOptions["isExcluded"],
): void {
  const { tree } = scope.surroundings;
  for (const { job, files, cause } of outcomes) {
    if (job.isWanted && !job.isStandIn && (cause || files.some(({ madeBy }) => madeBy))) {
      coverage.addBuild(
        join(tree.root, job.id),
        job.deployer?.title ?? (tree.shown(dirname(job.recipe.files?.[0] ?? job.home)) || "."),
        cause,
      );
    }
    for (const { chart, output } of files.flatMap(({ render }) => render ?? [])) {
      if (!scope.files.has(join(chart, "Chart.yaml"))) continue;
      const used = new Set(
        [...sectionsOf(output).values()].map(({ source }) =>
          join(chart, source.replace(/^[^/]*\//, "")),
        ),
      );
      for (const path of ifReadable(() => [...listFiles(join(chart, "templates"))]) ?? []) {
        const file = tree.shown(path);
        if (!/[/\\]_[^/\\]*$/.test(path) && !isExcluded?.(file))
          coverage.addTemplate(file, used.has(path));
      }
    }
  }
}

/** What is the same for several targets is checked once, against all of them. */
function merged(lists: ManifestFile[][]): ManifestFile[] {
  const all = new Map<string, { file: ManifestFile; targets: number[] }>();
  for (const [target, files] of lists.entries()) {
    for (const file of files) {
      const content = file.madeBy && sha256(file.read());
      const key = JSON.stringify([file.file, file.slot, content]);
      const entry = all.get(key) ?? { file, targets: [] };
      if (!entry.targets.includes(target)) entry.targets.push(target);
      all.set(key, entry);
    }
  }
  return [...all.values()].map(({ file, targets }) =>
    targets.length < lists.length ? { ...file, targets } : file,
  );
}
