/** Why something was not checked, with what is counted and the words for it. */
export const CAUSES = {
  network: ["builds", "needs the network; pass --render"],
  noKustomize: ["builds", "kustomize is not on the PATH"],
  noHelm: ["builds", "helm is not on the PATH"],
  values: ["builds", "needs values that the repository does not give"],
  source: ["builds", "its source is not in the repository"],
  outside: ["builds", "reads files outside this folder; run it in one that holds them too"],
  unsupported: ["builds", "needs a plugin, a generator or a source that kindsmith cannot run"],
  failed: ["builds", "failed"],
  noObject: ["templates", "gave no object; add a ci/*-values.yaml that switches it on"],
  noSchema: ["objects", "no schema"],
} as const;

export type Cause = keyof typeof CAUSES;
export type Unit = (typeof CAUSES)[Cause][0];

/** All that one cause kept from being checked. */
export interface Gap {
  cause: Cause;
  count: number;
  /** Of the builds, the templates, or the objects' kinds. */
  names: string[];
  /** The catalogue's projects that define the kinds without a schema. */
  projects?: string[];
}

export interface CoverageSummary extends Record<Unit, { checked: number; total: number }> {
  gaps: Gap[];
}

/** Ends a build that cannot be made here, though nothing is known to be wrong with it. */
export class NotBuilt extends Error {
  constructor(override readonly cause: Cause) {
    super(CAUSES[cause][1]);
  }
}

/** Keeps count of what would be deployed, and of how much of it was checked. */
export class Coverage {
  private readonly builds = new Map<string, { name: string; cause?: Cause }>();
  private readonly templates = new Map<string, boolean>();
  private readonly unknownKinds = new Set<string>();

  /** @param id is the same when a build is made for several targets, and then any failure counts */
  addBuild(id: string, name: string, cause?: Cause): void {
    this.builds.set(id, { name, cause: cause ?? this.builds.get(id)?.cause });
  }

  /** A template is checked if any render makes an object of it. */
  addTemplate(file: string, gaveObject: boolean): void {
    this.templates.set(file, gaveObject || Boolean(this.templates.get(file)));
  }

  addResults(results: { status: string; apiVersion: string; kind: string }[]): void {
    for (const { status, apiVersion, kind } of results) {
      if (status === "unknown-kind")
        this.unknownKinds.add(`${apiVersion} ${kind}`.trim() || "no kind");
    }
  }

  get kindsWithoutSchema(): { apiVersion: string; kind: string }[] {
    return [...this.unknownKinds].sort().flatMap((name) => {
      const [, apiVersion, kind] = /^(\S+\/\S+) (\S+)$/.exec(name) ?? [];
      return apiVersion && kind ? { apiVersion, kind } : [];
    });
  }

  /** Undefined when everything was checked. */
  summary(known: number, unknown: number): CoverageSummary | undefined {
    const builds = [...this.builds.values()];
    const unused = [...this.templates].flatMap(([file, gaveObject]) => (gaveObject ? [] : file));
    const gaps = (Object.keys(CAUSES) as Cause[]).flatMap((cause) => {
      const ofBuilds = builds.filter((each) => each.cause === cause).map(({ name }) => name);
      const all =
        cause === "noSchema" ? [...this.unknownKinds] : cause === "noObject" ? unused : ofBuilds;
      const count = cause === "noSchema" ? unknown : all.length;
      return count > 0 ? { cause, count, names: [...new Set(all)].sort() } : [];
    });
    if (gaps.length === 0) return undefined;
    return {
      objects: { checked: known, total: known + unknown },
      builds: { checked: builds.filter(({ cause }) => !cause).length, total: builds.length },
      templates: { checked: this.templates.size - unused.length, total: this.templates.size },
      gaps,
    };
  }
}
