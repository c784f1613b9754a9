import { dirname, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "@kindsmith/core/input-error";
import { append } from "@kindsmith/core/model/collections";
import { type Cause, NotBuilt } from "../coverage.js";
import { failed } from "../files.js";
import { MissingTool } from "../render/builder.js";
import type { Kustomization } from "../repository/kustomization.js";
import { asUnused } from "../repository/layout.js";
import { sortAt } from "../repository/work-tree.js";
import { GITOPS } from "../survey.js";
import { chartRecipes } from "./charts.js";
import { DEPLOYERS } from "./deployers.js";
import { Inventory } from "./inventory.js";
import { Item } from "./item.js";
import { failing } from "./location.js";
import { overlayRecipe } from "./overlays.js";
import type { Built, DeployContext, Recipe } from "./recipe.js";
import type { Scope } from "./scope.js";

/** How many objects may each deploy the next. */
const MAX_DEPTH = 20;

/** One build to make. */
export interface Job {
  recipe: Recipe;
  /** The file that asks for it. */
  home: string;
  /** The files that it takes in. */
  inputs: string[];
  /** Tells it from every other job, and is the same in another commit. */
  id: string;
  deployer?: Item;
  /** The job whose output has the deployer. */
  parent?: Job;
  /** If not, it is made only for those of its objects that are written in the given paths. */
  isWanted: boolean;
  /** Whether it stands in for something around it that could not be built. */
  isStandIn?: boolean;
  /** Whether its output is only an example, so that what it would deploy is not followed. */
  isSample?: boolean;
}

/** What came of a job. */
export interface Outcome {
  job: Job;
  files: Built[];
  cause?: Cause;
}

type Shared = Omit<DeployContext, "inventory">;

/**
 * Works out what one cluster would be sent. It starts with what nothing else takes in, and follows each
 * Flux or Argo CD object in the output, so that a base is judged only as a part of what uses it.
 */
export class Deployment {
  readonly outcomes: Outcome[] = [];
  /** The files that went into a build. */
  readonly consumed = new Set<string>();
  /** The files of objects that are left over from a build that could not be made. */
  readonly leftOver = new Set<string>();
  /** The files that Flux or Argo CD starts from or takes in, whether or not they could be built. */
  private readonly deployed = new Set<string>();
  private readonly tried = new Set<string>();
  /** The files that are being checked, and those whose objects lead to them. */
  private readonly leads: Set<string>;
  private pending: Job[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly shared: Shared,
  ) {
    this.leads = new Set(scope.files.keys());
  }

  async run(): Promise<void> {
    const { overlays, charts } = this.scope;
    const appsOfApps = charts.filter((description) => this.scope.mayDeploy(description));
    this.pending = [
      ...this.writtenDeployers(),
      ...overlays.map((each) => this.overlayJob(each)),
      ...appsOfApps.flatMap((description) => this.chartJobs(description, false)),
    ];
    for (let roots = this.nextRoots(); roots.length > 0; roots = this.nextRoots()) {
      await this.followAll(roots);
    }

    const built = this.outcomes.flatMap(({ files }) => files);
    const released = new Set(built.map(({ render }) => render?.chart));
    const builtIn = new Set(built.flatMap(({ charts = [] }) => charts));
    const rest = charts
      .filter((description) => !builtIn.has(dirname(description)))
      .flatMap((description) => this.chartJobs(description, released.has(dirname(description))));
    await this.followAll(rest.filter(({ id }) => !this.tried.has(id)));
  }

  /** Whether a file lies in the folder of a kustomization that is deployed, and is no part of anything. */
  isUnused(path: string): boolean {
    const { deployed } = this;
    return (
      !deployed.has(path) && this.shared.layout.passingOver(path).some((each) => deployed.has(each))
    );
  }

  private chartJobs(description: string, isReleased: boolean): Job[] {
    const recipes = chartRecipes(description, isReleased, this.shared);
    return recipes.map(([home, recipe]) => ({
      ...this.jobAt(home, recipe),
      isSample: isReleased || home !== description,
    }));
  }

  private newContext(): DeployContext {
    return { ...this.shared, inventory: new Inventory((kind) => this.scope.written(kind)) };
  }

  private jobAt(home: string, recipe: Recipe): Job {
    return {
      recipe,
      home,
      inputs: this.scope.inputsOf(recipe),
      id: this.shared.tree.pathOf(home),
      isWanted: true,
    };
  }

  private overlayJob(overlay: Kustomization): Job {
    return this.jobAt(overlay.file, overlayRecipe(overlay, this.shared));
  }

  private jobsOf(deployer: Item, context: DeployContext, parent?: Job): Job[] {
    const home = this.scope.layout.placeOf(deployer.placeOf().file);
    const isWanted = Boolean(parent?.isWanted) || this.scope.reach.has(home);
    const recipes =
      ancestorsOf(parent).length > MAX_DEPTH
        ? [
            failing(
              new InputError(
                `more than ${MAX_DEPTH} objects deploy one another`,
                deployer.placeOf(),
              ),
            ),
          ]
        : (DEPLOYERS.get(deployer.type)?.(deployer, context) ?? []);
    return recipes.flatMap((recipe, index) => {
      if (this.scope.leavesOut(recipe)) return [];
      const id = [parent?.id ?? this.shared.tree.pathOf(home), deployer.title, index].join(sep);
      return { recipe, home, inputs: this.scope.inputsOf(recipe), id, deployer, parent, isWanted };
    });
  }

  private leadsToScope({ isWanted, inputs }: Job): boolean {
    return isWanted || inputs.some((path) => this.leads.has(path));
  }

  private writtenDeployers(): Job[] {
    const context = this.newContext();
    const jobs = this.scope.deployers().flatMap((item) => this.jobsOf(item, context));
    for (let known = -1; known < this.leads.size; ) {
      known = this.leads.size;
      for (const job of jobs) if (this.leadsToScope(job)) this.leads.add(job.home);
    }
    return jobs.filter((job) => this.leadsToScope(job));
  }

  /** Takes the jobs whose files no other job would take in. */
  private nextRoots(): Job[] {
    const open = this.pending.filter(
      ({ home, id }) => !this.consumed.has(home) && !this.tried.has(id),
    );
    const taken = new Set(
      open.flatMap(({ home, inputs, isSample }) =>
        isSample ? [] : inputs.filter((path) => path !== home),
      ),
    );
    const homes = new Set(open.filter(({ deployer }) => deployer).map(({ home }) => home));
    const free = open.filter(({ home }) => !taken.has(home));
    // These come first, since a patch or a variable may give them other inputs than it seems.
    const leading = free.filter(
      ({ deployer, recipe, inputs }) =>
        deployer || recipe.isChart || inputs.some((path) => homes.has(path)),
    );
    // Whether such a file is unused is known only once the others have been followed.
    const mayBeUnused = ({ deployer, home }: Job) =>
      deployer && this.shared.layout.passingOver(home).length > 0;
    const choices = [
      leading.filter((job) => !mayBeUnused(job)),
      // A cluster's first Kustomization is in the folder that it deploys.
      open.filter(({ deployer, home, inputs }) => deployer && inputs.includes(home)),
      leading,
      free,
      open.slice(0, 1),
    ];
    const roots = choices.find(({ length }) => length > 0) ?? [];
    const byId = new Map(roots.map((job) => [job.id, job]));
    for (const id of byId.keys()) this.tried.add(id);
    this.pending = open;
    return [...byId.values()];
  }

  /** The objects in one folder are taken to be for one cluster, and can refer to each other's output. */
  private async followAll(roots: Job[]): Promise<void> {
    const byFolder = new Map<string, Job[]>();
    for (const job of roots) append(byFolder, dirname(job.home), job);
    const all = await Promise.all([...byFolder.values()].map((jobs) => this.follow(jobs)));
    for (const outcome of all.flat()) this.record(outcome);
  }

  private async follow(roots: Job[]): Promise<Outcome[]> {
    const context = this.newContext();
    const outcomes: Outcome[] = [];
    const seen = new Map<string, unknown[]>();
    // A root is worked out again, so that it finds what its neighbours build.
    const again = (job: Job) =>
      job.deployer
        ? this.jobsOf(this.withDoubts(job), context).filter(({ id }) => id === job.id)
        : job;
    let jobs = roots.flatMap(again);
    for (const { deployer } of jobs) if (deployer) append(seen, deployer.title, deployer.spec);
    let charts: Job[] = [];
    while (jobs.length + charts.length > 0) {
      charts.push(...jobs.filter(({ recipe }) => recipe.isChart));
      let level = jobs.filter(({ recipe }) => !recipe.isChart);
      if (level.length === 0) [level, charts] = [charts, []];
      const made = await Promise.all(level.map((job) => this.make(job, context)));
      const items = made.map(({ files }) =>
        files.flatMap((file) =>
          Item.in(file, (text) => GITOPS.test(text) || /\b(ConfigMap|Secret)\b/.test(text)),
        ),
      );
      context.inventory.add(items.flat());
      for (const { job, files } of made) for (const file of files) job.recipe.finish?.(file);
      outcomes.push(...made);
      jobs = made.flatMap(({ job }, index) => {
        const isNew = (item: Item) => {
          const isRepeat = seen.get(item.title)?.some((spec) => isDeepStrictEqual(spec, item.spec));
          append(seen, item.title, item.spec);
          return (
            !isRepeat &&
            !ancestorsOf(job).some(({ deployer }) => deployer && isSame(deployer, item))
          );
        };
        const deployers = this.scope
          .deployersAmong((!job.isSample && items[index]) || [])
          .filter((item) => !this.scope.isExcluded(item));
        return deployers.filter(isNew).flatMap((item) => this.jobsOf(item, context, job));
      });
      jobs = jobs.filter((job) => this.leadsToScope(job));
    }
    return outcomes;
  }

  private withDoubts({ deployer, home }: Job): Item {
    const { written, file } = deployer as Item;
    if (file.foundIn !== undefined && this.isUnused(home)) return new Item(written, asUnused(file));
    return new Item(written, { ...file, isPartial: file.isPartial || this.leftOver.has(home) });
  }

  private async make(job: Job, context: DeployContext, isRepeat = false): Promise<Outcome> {
    const { deployer, recipe } = job;
    let files: Built[];
    try {
      files = await recipe.build();
    } catch (error) {
      if (error instanceof NotBuilt) return { job, files: [], cause: error.cause };
      if (!(error instanceof InputError) || error instanceof MissingTool) throw error;
      const home = deployer?.placeOf() ?? { file: this.shared.tree.shown(job.home) };
      // What went wrong with something that is fetched is reported where the user asks for it.
      const isPlaced = error.place && sortAt(error.place.file) === "file";
      return {
        job,
        files: [
          {
            ...failed(home.file, isPlaced ? error : new InputError(error.message, home)),
            slot: job.id,
          },
        ],
        cause: "failed",
      };
    }
    const isPartial = job.isStandIn || deployer?.file.isPartial;
    for (const file of files) {
      if (isPartial) file.isPartial = true;
      if (file.madeBy !== "helm") file.variables = this.scope.loose;
      if (file.madeBy && deployer) file.slot = job.id;
    }
    if (!deployer || isRepeat || !job.inputs.includes(job.home)) return { job, files };
    // An object that deploys itself may also patch itself.
    const itself = files
      .flatMap((file) => Item.in(file, (text) => GITOPS.test(text)))
      .find((item) => isSame(item, deployer));
    const [patched] =
      itself && !isDeepStrictEqual(itself.spec, deployer.spec)
        ? this.jobsOf(itself, context, job.parent)
        : [];
    return patched ? this.make({ ...patched, id: job.id }, context, true) : { job, files };
  }

  private record(outcome: Outcome): void {
    const { job, cause } = outcome;
    const isReported = job.isWanted && !job.isStandIn;
    if (isReported || !cause) this.outcomes.push(outcome);
    if (job.recipe.isOpaque)
      for (const path of job.inputs) this.tried.add(this.shared.tree.pathOf(path));
    const inputs = [...job.inputs, ...outcome.files.flatMap(({ inputs = [] }) => inputs)];
    if (job.deployer && !job.deployer.file.isUnused)
      for (const path of [job.home, ...inputs]) this.deployed.add(path);
    if (!cause) for (const path of inputs) this.consumed.add(path);
    else if (job.isWanted && job.recipe.overlay) this.standInFor(job.recipe.overlay, new Set());
  }

  /** The parts of an overlay that could not be built are checked by themselves. */
  private standInFor(overlay: Kustomization, seen: Set<Kustomization>): void {
    const { tree, layout } = this.shared;
    seen.add(overlay);
    for (const path of overlay.resources)
      if (tree.contains(path) && sortAt(path) === "file") this.leftOver.add(path);
    for (const base of overlay.bases
      .filter((path) => tree.contains(path))
      .map((path) => layout.kustomization(path))) {
      if (seen.has(base)) continue;
      if (base.isComponent) this.standInFor(base, seen);
      else
        this.pending = [
          ...this.pending.filter(({ home }) => home !== base.file),
          { ...this.overlayJob(base), isStandIn: true },
        ];
    }
  }
}

const ancestorsOf = (job: Job | undefined): Job[] => (job ? [job, ...ancestorsOf(job.parent)] : []);

const isSame = (a: Item, b: Item) =>
  a.type === b.type &&
  a.name === b.name &&
  (a.namespace === b.namespace || !a.namespace || !b.namespace);
