import type { Api, ArrayShape, Field, Shape, TypeDef, TypeId } from "@kindsmith/core/model/api";
import { leafOf, typeOf } from "@kindsmith/core/model/query";
import { extendPath } from "@kindsmith/runtime/internal";
import { same } from "./canonical.js";
import { type ChangePlace, EVERYONE, type Finding, NO_ONE } from "./change.js";
import { compareChecks, STILL_VALID } from "./checks.js";
import { compareDocumentation } from "./documentation.js";
import { judgeByChecks, type Shift, type Sides } from "./enclosing-checks.js";
import { sideWithoutEnums } from "./enum-coverage.js";
import { compareFieldSets, comparePatchStrategies, compareRequired } from "./fields.js";
import { isAlwaysMet } from "./proof/prove.js";
import { isConverted } from "./proof/subject.js";
import { judgeByServer } from "./server-behaviour.js";
import { unclassified } from "./unclassified.js";
import {
  compareDefaults,
  compareEnums,
  compareFormats,
  compareListSemantics,
  compareMapSemantics,
  compareNullable,
  typeChange,
} from "./values.js";
import { code } from "./wording.js";

/** A finding, and the kind or named type from which its path starts. */
export interface Found {
  finding: Finding;
  root: TypeDef;
  place: ChangePlace;
}

export interface WalkOptions {
  /** Whether a type is compared on its own, and not as a part of the types that hold it. */
  standsAlone(id: TypeId): boolean;
  /** Compares two versions of one kind, whose types have different names as a matter of course. */
  acrossVersions?: boolean;
}

type Site = Pick<ChangePlace, "path" | "field"> & { root: TypeDef; typeId: TypeId };

const TYPE_KEYS = ["id", "module", "name", "className", "description", "deprecated", "fields"];
const TYPE_FLAGS = ["open", "mapType", "checks", "custom", "borrowed"];
const FIELD_KEYS = ["name", "shape", "required", "description", "deprecated"];
const SHAPE_KEYS = ["type", "format", "enum", "nullable", "default", "checks"];
const STRUCTURE_KEYS = ["id", "items", "listType", "mapKeys", "values", "mapType"];

/** Compares schemas side by side, field by field. */
export class SchemaWalk {
  readonly found: Found[] = [];
  /** The types, old and new, that were compared with one of another name. */
  readonly renamed = new Set<TypeId>();
  private enumCoverage: { lacking: "old" | "new" | undefined } | undefined;
  /** The pairs of types that were compared under the current root. */
  private readonly seen = new Set<string>();
  /** What holds the value that is being compared, from the root on. */
  private holders: Sides[] = [];

  constructor(
    private readonly old: Api,
    private readonly next: Api,
    private readonly options: WalkOptions,
  ) {}

  /** Where it is set, the enums of built-in types are not compared. */
  get enumless(): "old" | "new" | undefined {
    // Finding out reads both APIs whole, which a walk over one custom kind has no need of.
    this.enumCoverage ??= { lacking: sideWithoutEnums(this.old, this.next) };
    return this.enumCoverage.lacking;
  }

  /** Compares a kind or a named type, with all that is a part of it. */
  compare(old: TypeDef, next: TypeDef): void {
    const site = { root: next, typeId: next.id, path: "" };
    this.seen.clear();
    this.holders = [this.sides({ type: "ref", id: old.id }, { type: "ref", id: next.id })];
    this.report(site, compareDocumentation(old, next));
    this.types(old, next, site);
  }

  private types(old: TypeDef, next: TypeDef, holder: Site): void {
    const key = `${old.id} ${next.id}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);

    const site = { root: holder.root, typeId: next.id, path: holder.path };
    const at = (field: string) => ({
      root: site.root,
      typeId: site.typeId,
      path: extendPath(site.path, field),
      field,
    });
    if (same(old, next)) {
      // Only the types that it holds can differ.
      for (const { name, shape } of next.fields) {
        if (leafOf(shape).type === "ref") this.contents(shape, shape, at(name));
      }
      return;
    }
    // What changes in a nested object as a whole is told of the field that holds it.
    this.report(holder, [
      ...this.withProofs(
        compareChecks(old.checks, next.checks),
        { type: "ref", id: old.id },
        { type: "ref", id: next.id },
      ),
      ...compareMapSemantics(old.mapType, next.mapType),
      ...compareOpenness(old, next),
      ...unclassified(old, next, [...TYPE_KEYS, ...TYPE_FLAGS]),
    ]);
    const owners = [
      { api: this.old, type: old },
      { api: this.next, type: next },
    ] as const;
    const defaulted = new Set(
      next.fields.filter(({ shape }) => shape.default !== undefined).map(({ name }) => name),
    );
    for (const [field, finding] of compareFieldSets(...owners)) {
      const shift = defaulted.has(field) ? "field" : undefined;
      this.report(at(field), this.underChecks([finding], shift, at(field)));
    }

    const earlier = new Map(old.fields.map((field) => [field.name, field]));
    for (const field of next.fields) {
      const before = earlier.get(field.name);
      const pinned = this.options.acrossVersions && !site.path && field.name === "apiVersion";
      if (!before || pinned) continue;
      const start = this.found.length;
      this.fields(before, field, at(field.name));
      const sides = [
        { ...owners[0], field: before },
        { ...owners[1], field },
      ] as const;
      for (const found of this.found.slice(start)) {
        const { typeId, field: name } = found.place;
        if (typeId === next.id && name === field.name)
          found.finding = judgeByServer(found.finding, ...sides);
      }
    }
  }

  private fields(old: Field, next: Field, site: Site): void {
    const documented = (field: Field) =>
      this.ignoresEnums(site)
        ? { ...field, description: field.description?.split(/\s*Possible enum values:/)[0] }
        : field;
    this.report(site, [
      ...compareRequired(old, next),
      ...comparePatchStrategies(old, next),
      ...compareDocumentation(documented(old), documented(next)),
      ...unclassified(old, next, [...FIELD_KEYS, "patchStrategy", "patchMergeKey"]),
    ]);
    this.shapes(old.shape, next.shape, site);
  }

  private shapes(old: Shape, next: Shape, site: Site): void {
    if (old.type !== next.type) {
      const change = typeChange(old, next);
      this.report(site, [change]);
      // The conditions on values of unrelated types have nothing to do with each other.
      if (change.breaks.length > 1 || old.type === "any" || next.type === "any") return;
    }
    this.report(site, [
      ...compareNullable(old, next),
      ...(this.ignoresEnums(site) ? [] : compareEnums(old.enum, next.enum)),
      ...this.underChecks(
        compareDefaults(old.default, next.default, site.path === "status"),
        "default",
        site,
      ),
      ...this.underChecks(
        compareFormats(old.format, next.format),
        isConverted(old) || isConverted(next) ? "type" : undefined,
        site,
        this.sides(old, next),
      ),
      ...this.withProofs(compareChecks(old.checks, next.checks), old, next),
      ...unclassified(old, next, [...SHAPE_KEYS, ...STRUCTURE_KEYS]),
    ]);
    if (old.type === "array" && next.type === "array") {
      this.report(site, compareListSemantics(old, next, this.itemFields(old)));
    } else if (old.type === "map" && next.type === "map") {
      this.report(site, compareMapSemantics(old.mapType, next.mapType));
    }
    this.contents(old, next, site);
  }

  private contents(old: Shape, next: Shape, site: Site): void {
    this.holders.push(this.sides(old, next));
    if (old.type === "array" && next.type === "array") {
      this.shapes(old.items, next.items, { ...site, path: `${site.path}[]` });
    } else if (old.type === "map" && next.type === "map") {
      this.shapes(old.values, next.values, { ...site, path: `${site.path}.*` });
    } else if (old.type === "ref" && next.type === "ref") {
      this.references(typeOf(this.old, old.id), typeOf(this.next, next.id), site);
    }
    this.holders.pop();
  }

  private references(old: TypeDef, next: TypeDef, site: Site): void {
    if (old.id === next.id && this.options.standsAlone(next.id)) return;
    if (old.id !== next.id && !this.options.acrossVersions) {
      const inherited = this.renamed.has(site.typeId) && !this.options.standsAlone(next.id);
      this.renamed.add(old.id).add(next.id);
      if (!inherited) this.report(site, [typeRename(old, next)]);
    }
    this.types(old, next, site);
  }

  private sides(old: Shape, next: Shape): Sides {
    return [
      { api: this.old, shape: old },
      { api: this.next, shape: next },
    ];
  }

  private underChecks(findings: Finding[], shift: Shift | undefined, site: Site, ...own: Sides[]) {
    if (!shift) return findings;
    return findings.map((each) => judgeByChecks(each, shift, site.path, [...this.holders, ...own]));
  }

  /** A new condition breaks no one if every value that was valid meets it. */
  private withProofs(findings: Finding[], old: Shape, next: Shape): Finding[] {
    const sides = this.sides(old, next);
    return findings.map((finding) => {
      const { breaks, demand, change } = finding;
      if (breaks.length === 0 || !demand || !isAlwaysMet(demand, ...sides)) return finding;
      const name = change === "condition-tightened" ? "condition-loosened" : change;
      return { ...finding, change: name, breaks: NO_ONE, reason: STILL_VALID };
    });
  }

  /** The names of the fields that an old built-in list's items have. */
  private itemFields({ items }: ArrayShape): string[] | undefined {
    const type = items.type === "ref" ? typeOf(this.old, items.id) : undefined;
    return type && !type.custom ? type.fields.map(({ name }) => name) : undefined;
  }

  private ignoresEnums(site: Site): boolean {
    return !site.root.custom && !!this.enumless;
  }

  private report({ root, ...place }: Site, findings: Finding[]): void {
    for (const finding of findings) {
      this.found.push({ finding, root, place: { type: root.name, ...place } });
    }
  }
}

function typeRename(old: TypeDef, next: TypeDef): Finding {
  const [before, after] = old.name === next.name ? [old.id, next.id] : [old.name, next.name];
  return {
    change: "type-renamed",
    breaks: EVERYONE,
    message: `Its type is now ${code(after)}, not ${code(before)}.`,
    reason: "Code that names the old type must name the new one.",
    replacement: after,
    before: old.id,
    after: next.id,
  };
}

function compareOpenness(old: TypeDef, next: TypeDef): Finding[] {
  if (old.open === next.open) return [];
  return [
    next.open
      ? {
          change: "unknown-fields-kept",
          breaks: NO_ONE,
          message: "Now keeps unknown fields.",
          reason: STILL_VALID,
        }
      : {
          change: "unknown-fields-pruned",
          breaks: EVERYONE,
          message: "No longer keeps unknown fields.",
          reason: "They are refused or dropped on write, and absent on read.",
        },
  ];
}
