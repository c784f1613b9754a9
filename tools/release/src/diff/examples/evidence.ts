import type { Api, Json, Kind, Shape } from "@kindsmith/core/model/api";
import { compact } from "@kindsmith/core/model/compact";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { compareMinors } from "@kindsmith/core/model/versions";
import type { Change, Finding, KindName } from "../change.js";
import { parsedRule } from "../parsed-rule.js";
import type { Found } from "../schema-walk.js";
import { excerptOf } from "./excerpt.js";
import { Judge, meets, type Write } from "./judge.js";
import { type Mention, mentionsIn } from "./mentions.js";
import { ANY, checksOf, isWithin, type Steps, stepsOf, valueAt, wayTo } from "./places.js";
import { type Edit, Samples } from "./samples.js";
import { type Draft, Search, type Test } from "./search.js";

type Evidence = Pick<Change, "example" | "exampleOld" | "exampleExcerpt">;

/** The validator's rules for stable built-in kinds have been compared with servers up to this minor. */
const LAST_CHECKED_MINOR = "1.34";
/** A sample is no CEL and no schema, and the judges have no engine that would say so. */
const HOLDS_CEL = /^(admissionregistration|apiextensions|resource)\.k8s\.io$/;
/** Of the places and kinds that one change reaches, so many are tried. */
const MAX_PLACES = 3;
/** A kind with more breaking changes than this has been rewritten, and the rest go without. */
const MAX_SEARCHES = 100;

const NO_LONGER_SERVED = new Set([
  "group-version-removed",
  "kind-removed",
  "kind-promoted",
  "version-unserved",
]);
/** These change what an object means, or what code calls it. */
const REFUSES_NOTHING = /^(default-|map-semantics-|type-re)/;

/** Finds objects that show how changes between two APIs break writers. */
export class EvidenceFinder {
  private readonly samples: Samples;
  private readonly oldJudge: Judge;
  private readonly nextJudge: Judge;
  private readonly kinds: Map<string, Kind>[];
  private readonly searches = new Map<Kind, number>();
  private readonly starts = new Map<Kind, Json>();

  constructor(
    private readonly old: Api,
    next: Api,
  ) {
    this.samples = new Samples(old);
    [this.oldJudge, this.nextJudge] = [new Judge(old), new Judge(next)];
    this.kinds = [old, next].map(
      (api) => new Map(api.kinds.map((kind) => [keyOf(nameOf(kind)), kind])),
    );
  }

  /** For a finding on a kind, or without one on a whole group version. */
  ofKind(finding: Finding, apiVersion: string, kind?: string): Evidence | undefined {
    const { change, before } = finding;
    if (change === "capability-added") {
      const [route] = this.writable([{ apiVersion, kind: kind ?? "" }]);
      return route?.successor && this.at(finding, route.kind, route.successor, ["status"]);
    }
    if (!NO_LONGER_SERVED.has(change)) return undefined;
    const gone = change === "kind-promoted" ? before : apiVersion;
    const names = this.old.kinds
      .filter((each) => (kind ?? each.kind) === each.kind && apiVersionOf(each) === gone)
      .map(nameOf);
    for (const { kind } of this.writable(names).slice(0, MAX_PLACES)) {
      const write = this.search(kind).finish({ base: this.startOf(kind) }, () => true);
      if (write) return { example: write.object };
    }
    return undefined;
  }

  /** For a finding at places in types, each with the kinds that hold that type. */
  ofValue(finding: Finding, sites: (Found & { kinds: KindName[] })[]): Evidence | undefined {
    if (REFUSES_NOTHING.test(finding.change)) return undefined;
    const routes = sites.slice(0, MAX_PLACES).flatMap(({ root, place, kinds }) =>
      this.writable(kinds).flatMap(({ kind, successor }) => {
        const way = wayTo(this.old, kind.type, root.id);
        const steps = way && [...way, ...stepsOf(place.path)];
        // What a server asks of a built-in kind's status is not known.
        const isKnown = steps?.[0] !== "status" || this.old.types[kind.type]?.custom;
        return steps && successor && isKnown ? [{ kind, successor, steps }] : [];
      }),
    );
    routes.sort((a, b) => a.steps.length - b.steps.length);
    for (const { kind, successor, steps } of routes.slice(0, MAX_PLACES)) {
      const evidence = this.at(finding, kind, successor, steps);
      if (evidence) return evidence;
    }
    return undefined;
  }

  private search(kind: Kind): Search {
    return new Search(this.samples, this.oldJudge, kind);
  }

  private startOf(kind: Kind): Json {
    if (!this.starts.has(kind)) this.starts.set(kind, this.search(kind).smallest());
    return this.starts.get(kind) as Json;
  }

  private writable(names: KindName[]) {
    const { kubernetes = "", types } = this.old;
    const isChecked = !!kubernetes && compareMinors(kubernetes, LAST_CHECKED_MINOR) <= 0;
    return names.flatMap((name) => {
      const [kind, successor] = this.kinds.map((kinds) => kinds.get(keyOf(name)));
      if (!kind?.resource?.verbs.includes("create")) return [];
      const isKnown = isChecked && /^v\d+$/.test(kind.version) && !HOLDS_CEL.test(kind.group);
      return types[kind.type]?.custom || isKnown ? [{ kind, successor }] : [];
    });
  }

  private at(finding: Finding, kind: Kind, successor: Kind, steps: Steps): Evidence | undefined {
    const count = this.searches.get(kind) ?? 0;
    if (count === MAX_SEARCHES) return undefined;
    this.searches.set(kind, count + 1);
    const search = this.search(kind);
    const { change, demand } = finding;
    const shape = search.shapeAt(steps);
    const rule = demand?.rules?.[0];
    const isGone = change === "field-removed" || change === "field-renamed";
    const isRefused: Test = (write) =>
      this.nextJudge
        .faults(successor, write)
        .some(
          (fault) =>
            fault.code !== "not-checked" &&
            fault.rule === rule?.rule &&
            isWithin(fault.steps, steps),
        );
    const shows: Test = (write) => {
      const value = valueAt(write.object, steps);
      // The server drops these without a word.
      if (change === "nullable-removed") return value === null;
      if (change === "capability-added") return value !== undefined;
      // The validator would think of a suggestion for it each time, so it is asked once, below.
      if (isGone) return value !== undefined;
      // Another change at the same place may be why it is refused.
      const isOwn = !demand || !!rule || (value !== undefined && !meets(value, demand));
      return isOwn && isRefused(write);
    };
    const mentions = mentionsIn(demand ?? {}, this.old, shape ?? ANY, {
      rules: checksOf(this.old, shape ?? ANY).rules,
    });
    for (const draft of this.drafts(search, kind, finding, steps, shape, mentions)) {
      const write = search.finish(draft, shows);
      if (write && (!isGone || isRefused(write))) return evidenceOf(write, steps, mentions);
      if (search.isSpent) break;
    }
    return undefined;
  }

  /** The likeliest first. For a condition that looks at several places, they do not end. */
  private *drafts(
    search: Search,
    kind: Kind,
    { change, demand }: Finding,
    steps: Steps,
    shape: Shape | undefined,
    mentions: Mention[],
  ): Generator<Draft> {
    const holder = shape ? steps : steps.slice(0, -1);
    if (!search.shapeAt(holder)) return;
    const start = search.reaching(this.startOf(kind), holder);
    const draftOf = (edits: Edit[]) => ({ base: search.edited(start, edits) });
    const put = (place: Steps, value?: Json) => draftOf([{ steps: place, make: () => value }]);
    if (change === "nullable-removed") yield put(steps, null);
    if (change === "unknown-fields-pruned") yield put([...steps, "example"], "example");
    if (change === "field-required") yield put(steps);
    yield { base: start };
    // A new field's name may have been free for any value.
    if (!shape) for (const value of ["example", "", 1, -1, {}]) yield put(steps, value);

    const choices = search.choices(steps, mentions);
    const rule = demand?.rules?.[0];
    const moment = (rule && parsedRule(rule)?.moment) ?? "always";
    if (moment !== "update") for (const edit of choices.flat()) yield draftOf([edit]);
    if (moment !== "always")
      for (const edit of choices.flat()) yield { base: start, update: [edit] };
    for (let turn = 0; choices.length > 1 || (choices.length > 0 && moment !== "always"); turn++) {
      const edit = search.oneOf(search.oneOf(choices) ?? []);
      const isUpdate = moment === "update" || (moment === "optional" && turn % 2 === 0);
      yield {
        ...draftOf(search.someOf(choices)),
        update: isUpdate ? (edit ? [edit] : []) : undefined,
      };
    }
  }
}

const nameOf = (kind: Kind): KindName => ({ apiVersion: apiVersionOf(kind), kind: kind.kind });
const keyOf = ({ apiVersion, kind }: KindName) => `${apiVersion} ${kind}`;

function evidenceOf(write: Write, steps: Steps, mentions: Mention[]): Evidence {
  const exampleExcerpt = excerptOf(write, steps, mentions);
  return compact({ example: write.object, exampleOld: write.stored, exampleExcerpt });
}
