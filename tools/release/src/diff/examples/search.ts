// Looks for a write that the old API accepts and that shows a change. It edits the smallest object,
// repairs what the old API then objects to, and takes out whatever is not needed.

import type { Json, Kind, Shape } from "@kindsmith/core/model/api";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { shapeAt } from "@kindsmith/core/model/shape-at";
import { editsAt } from "./edits.js";
import type { Fault, Judge, Write } from "./judge.js";
import { type Mention, mentionsIn } from "./mentions.js";
import { checksOf, membersOf, type Steps, sizeOf, valueAt } from "./places.js";
import type { Edit, Samples } from "./samples.js";

/** Counted and not timed, so that the same input always gets the same example. */
const MAX_VERDICTS = 2500;
const MAX_REPAIRS = 24;
const RANDOM_REPAIRS = 40;
/** Of an object that no condition explains, so many fields are tried. */
const MAX_FIELDS = 40;

/** An object, and for an update the edits that make the new object of it. */
export interface Draft {
  base: Json;
  update?: Edit[];
}

export type Test = (write: Write) => boolean;

/** One search, for objects of one kind of the old API. */
export class Search {
  private readonly root: Shape;
  private verdicts = 0;
  private seed = 1;

  constructor(
    private readonly samples: Samples,
    private readonly judge: Judge,
    private readonly kind: Kind,
  ) {
    this.root = { type: "ref", id: kind.type };
  }

  get isSpent(): boolean {
    return this.verdicts > MAX_VERDICTS;
  }

  /** The smallest object of the kind. It is valid, if that can be managed. */
  smallest(): Json {
    const { kind, samples } = this;
    const head = { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name: "example" } };
    return this.reaching({ ...head, ...(samples.of(this.root) as object), ...head }, []);
  }

  /** An object with a value at a place, and with what that needs to be valid. */
  reaching(object: Json, steps: Steps): Json {
    const sample = this.samples.of(this.shapeAt(steps) as Shape);
    const base = this.edited(object, [{ steps, make: (current) => current ?? sample }]);
    const hasPlace: Test = ({ object }) => valueAt(object, steps) !== undefined;
    return this.repaired({ base }, hasPlace)?.base ?? base;
  }

  /** A valid and small write that passes the test, if the draft passes it and can be made valid. */
  finish(draft: Draft, shows: Test): Write | undefined {
    const repaired = this.passes(draft, shows) && this.repaired(draft, shows);
    return repaired ? this.writeOf(this.shrunk(repaired, shows, [])) : undefined;
  }

  edited(object: Json, edits: Edit[]): Json {
    return edits.reduce(
      (value, edit) => this.samples.edited(value, this.root, edit) as Json,
      object,
    );
  }

  /** For each place that is mentioned below `steps`, the edits worth trying there. */
  choices(steps: Steps, mentions: Mention[]): Edit[][] {
    return mentions.flatMap((mention) => {
      const place = [...steps, ...mention.steps];
      const shape = this.shapeAt(place);
      const isFixed = place.length < 2 && /^(apiVersion|kind|metadata|)$/.test(`${place}`);
      return shape && !isFixed ? [editsAt(this.samples, shape, { ...mention, steps: place })] : [];
    });
  }

  /** Edits at some of the places. The first ones of a place, which its conditions name, are likeliest. */
  someOf(choices: Edit[][]): Edit[] {
    const share = this.random();
    const edits = choices
      .filter(() => this.random() < share + 0.2)
      .flatMap((each) => each[Math.floor(this.random() ** 2 * each.length)] ?? []);
    // A list is sized after its first item is made, or before.
    return this.random() < 0.5 ? edits.reverse() : edits;
  }

  oneOf<T>(items: T[]): T | undefined {
    return items[Math.floor(this.random() * items.length)];
  }

  shapeAt(steps: Steps): Shape | undefined {
    return shapeAt(this.samples.api, this.root, steps);
  }

  /** Park and Miller's generator. */
  private random(): number {
    this.seed = (this.seed * 48_271) % 0x7fffffff;
    return this.seed / 0x7fffffff;
  }

  private writeOf({ base, update }: Draft): Write {
    return update ? { stored: base, object: this.edited(base, update) } : { object: base };
  }

  /** A large object takes longer to judge, so it counts as several. */
  private count({ base }: Draft): void {
    this.verdicts += Math.ceil(sizeOf(base) / 50);
  }

  private passes(draft: Draft, test: Test): boolean {
    this.count(draft);
    return test(this.writeOf(draft));
  }

  private faultsOf(draft: Draft): Fault[] {
    this.count(draft);
    const writes = [{ object: draft.base }, ...(draft.update ? [this.writeOf(draft)] : [])];
    return writes.flatMap((write) => this.judge.faults(this.kind, write));
  }

  private repaired(first: Draft, keeps: Test): Draft | undefined {
    let best = { draft: first, faults: this.faultsOf(first) };
    for (let round = 0; best.faults.length > 0; round++) {
      if (round === MAX_REPAIRS || this.isSpent) return undefined;
      const { draft, faults } = best;
      const fault = faults.find(({ code }) => code !== "not-checked");
      const choices = fault ? this.remediesFor(fault) : [];
      const improvement = (attempts: Edit[][]) =>
        attempts
          .map((edits) => ({ ...draft, base: this.edited(draft.base, edits) }))
          .map((each) => ({ draft: each, faults: this.faultsOf(each) }))
          .filter((each) => weightOf(each.faults) < weightOf(faults))
          .sort((a, b) => weightOf(a.faults) - weightOf(b.faults))
          .find((each) => this.passes(each.draft, keeps));
      const length = choices.length > 1 ? RANDOM_REPAIRS : 0;
      const better =
        improvement(choices.flat().map((edit) => [edit])) ??
        improvement(Array.from({ length }, () => this.someOf(choices)));
      if (!better) return undefined;
      best = better;
    }
    return best.draft;
  }

  /** The edits at all that the conditions behind a fault look at. */
  private remediesFor({ steps, rule }: Fault): Edit[][] {
    const { api } = this.samples;
    // A rule may report its failure further down.
    for (let length = steps.length; length >= 0; length--) {
      const place = steps.slice(0, length);
      const shape = this.shapeAt(place);
      if (!shape) continue;
      const type = shape.type === "ref" ? typeOf(api, shape.id) : undefined;
      const checks = checksOf(api, shape);
      const rules = checks.rules?.filter((each) => each.rule === rule);
      if (rule && !rules?.length) continue;
      const mentions = mentionsIn(rule ? { rules } : { ...checks, rules }, api, shape);
      const fields = rule || mentions.length > 1 ? [] : (type?.fields.slice(0, MAX_FIELDS) ?? []);
      const required = fields.map(({ name }) => name);
      return this.choices(place, [...mentions, ...mentionsIn({ required }, api, shape).slice(1)]);
    }
    return [];
  }

  private shrunk(draft: Draft, shows: Test, place: Steps): Draft {
    const members = membersOf(valueAt(draft.base, place));
    // A long list is long for a reason.
    if (members.length > 8 && Array.isArray(valueAt(draft.base, place))) return draft;
    return members.reduceRight((current, [step]) => {
      if (place.length === 0 && /^(apiVersion|kind|metadata)$/.test(`${step}`)) return current;
      const steps = [...place, step];
      const [value, shape] = [valueAt(current.base, steps), this.shapeAt(steps)];
      const plain = shape && typeof value !== "object" ? this.samples.of(shape) : value;
      const simpler = [undefined, ...(plain === value ? [] : [plain])]
        .map((each) => this.edited(current.base, [{ steps, make: () => each }]))
        .map((base) => ({ base, update: draft.update }))
        .find((each) => this.passes(each, shows) && this.faultsOf(each).length === 0);
      return simpler ?? this.shrunk(current, shows, steps);
    }, draft);
  }
}

/** A fault of the schema hides those of rules, and a repair may leave smaller faults further down. */
function weightOf(faults: Fault[]): number {
  return faults
    .filter(({ code }, _, all) => code !== "not-checked" || all.length === 1)
    .reduce((sum, { steps, rule }) => sum + (rule ? 1 : 1e9) * 0.2 ** steps.length, 0);
}
