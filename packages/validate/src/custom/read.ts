import type { Checks, Schema, TypeInfo } from "@kindsmith/runtime/v1";
import { typeInfo } from "@kindsmith/runtime/v1";
import { between } from "../built-in/checks.js";
import { checkMetadata } from "../built-in/metadata.js";
import { readBuiltIn } from "../built-in/read.js";
import type { Engines } from "../engines.js";
import { Field } from "../field.js";
import { Report, type Sink } from "../report.js";
import {
  checkType,
  emptyRecord,
  fitsInt64,
  membersOf,
  reportUnknown,
  toWire,
} from "../structure.js";
import { Change, ratcheted } from "./change.js";
import { Constraints } from "./constraints.js";
import { checkListType } from "./lists.js";
import {
  checkEmbedded,
  checkIdentity,
  checkReplicas,
  implied,
  withGeneratedName,
} from "./resource.js";
import { checkRules, fieldAt, type RuleSite } from "./rules.js";

const ANY: Schema = { type: "any", nullable: true };

interface Settings {
  /** Whether client-node's names for fields count. */
  aliases: boolean;
  /** Whether to check `status` in full. By default it is where the server keeps it. */
  status: boolean | undefined;
  /** In an update, the stored object with its defaults. */
  stored?: Field;
  /** A stored object that repeats an item in any list may go on repeating items in all of them. */
  mayRepeat?: boolean;
}

/** Judges a custom resource as a new one, or as an update of `old`. */
export function readCustom(
  root: Field,
  schema: Schema,
  engines: Engines,
  { old, ...settings }: Settings & { old: unknown },
): void {
  if (old === undefined) {
    new CustomReader(engines, settings).readWhole(root, schema);
    return;
  }
  // Items of lists are paired by keys that may have defaults, so both sides need theirs first.
  const stored = new Field(old, new Report());
  const storedReader = new CustomReader({}, { ...settings, status: true });
  storedReader.read(stored, schema);
  const update = { ...settings, stored, mayRepeat: storedReader.sawRepeat };
  const updated = new Field(root.value, new Report());
  new CustomReader({}, update).read(updated, schema);
  const change = new Change(updated.value, stored.value, schema);
  new CustomReader(engines, update).readWhole(root, schema, change);
  checkIdentity(root, stored);
}

const int32 = between(-(2 ** 31), 2 ** 31 - 1);

/** Reads a custom resource in the server's order: nulls and defaults, the schema, then CEL rules. */
class CustomReader {
  sawRepeat = false;
  private readonly constraints: Constraints;
  private readonly sites: RuleSite[] = [];

  constructor(
    private readonly engines: Engines,
    private readonly settings: Settings,
  ) {
    this.constraints = new Constraints(engines.re2);
  }

  /** Reads a resource, which may be an item of a list, and then runs its rules. */
  readWhole(field: Field, schema: Schema, change?: Change): void {
    const firstProblem = field.report.problems.length;
    const firstSite = this.sites.length;
    this.read(field, schema, change);
    const sites = this.sites.splice(firstSite);
    // Rules take for granted that values have their types and sizes, and that none is missing.
    const blocked = field.report.problems.slice(firstProblem).some((problem) => {
      const { severity, code, steps } = problem;
      if (severity === "warning") return false;
      const isMissing = code === "required" && steps[field.depth] !== "metadata";
      return isMissing || code === "wrong-type" || this.constraints.blocking.has(problem);
    });
    if (!blocked) checkRules(sites, this.engines.cel);
    else sites.at(-1)?.field.warn(BLOCKED, "not-checked");
  }

  /** Checks a value, and leaves in `field.value` what the server would store. */
  read(field: Field, schema: Schema, change?: Change): void {
    toWire(field, schema.type);
    field.value ??= schema.nullable ? null : (schema.default ?? null);
    if (field.value === null && (schema.nullable || schema.type === "any")) {
      this.constraints.checkEnum(ratcheted(field, change), schema.enum);
      return;
    }
    if (!checkType(ratcheted(field, change), schema.type)) {
      // A stored value of another type may stay, unless a rule has to read it.
      const rules = change && schema.checks?.rules;
      if (rules) this.sites.push({ field, schema, rules, change });
      return;
    }
    const isInteger = schema.type === "integer" || schema.type === "int-or-string";
    if (isInteger && !fitsInt64(field.value)) {
      field.fail("must fit in a 64-bit integer", "wrong-type");
    }

    const info = schema.model && typeInfo(schema.model);
    if (info && !info.custom) readBuiltIn(field, schema, this.settings.aliases, false);
    else if (info) this.readObject(field, info, change);
    else if (typeof field.value === "object")
      this.readCollection(field, schema.items ?? ANY, change);

    const judged = ratcheted(field, change);
    const format = schema.type === "time" ? "date-time" : schema.format;
    if (schema.enum) this.constraints.checkEnum(judged, schema.enum);
    if (format) this.constraints.checkFormat(judged, format);
    if (format === "int32" && schema.type === "integer" && field.report.minor >= 36) int32(judged);
    if (schema.listType) {
      const list = this.settings.mayRepeat ? ratcheted(field, { unchanged: true }) : field;
      if (!checkListType(list, schema)) this.sawRepeat = true;
    }
    if (schema.checks) this.applyChecks(field, schema, schema.checks, change);
    if (info?.checks) this.applyChecks(field, schema, info.checks, change);
  }

  private applyChecks(field: Field, schema: Schema, checks: Checks, change?: Change): void {
    this.constraints.check(ratcheted(field, change), checks);
    const rules = rulesIn(checks);
    if (rules) this.sites.push({ field, schema, rules, change });
  }

  private readObject(field: Field, info: TypeInfo, change: Change | undefined): void {
    const keepsStatus = info.kind?.subresources?.includes("status") === false;
    const { aliases, status = keepsStatus, stored } = this.settings;
    const object = emptyRecord();
    const isResource = info.kind?.plural !== undefined;
    const dropped = isResource && !status ? "status" : undefined;
    for (const member of membersOf(field, info, aliases)) {
      const name = member.key as string;
      const schema = info.fields.get(name) ?? (info.open ? ANY : undefined);
      if (!schema) reportUnknown(member, info);
      else if (name === dropped) this.readDropped(member, schema);
      else {
        if (isResource && name === "metadata") withGeneratedName(member);
        this.readMember(member, schema, object, change);
      }
    }
    for (const { name, schema } of expectedFields(info)) {
      if (name in object || name === dropped) continue;
      const fallback = schema.default ?? implied(info, name);
      if (fallback !== undefined)
        this.readMember(field.child(name, fallback), schema, object, change);
      else if (schema.required) {
        const namesType = info.embedded && (name === "apiVersion" || name === "kind");
        (namesType ? field : ratcheted(field, change)).child(name, undefined).missing();
      }
    }
    if (dropped && stored) {
      // An update keeps the stored status, and holds it to its rules like any unchanged value.
      const kept = new Field(stored.get(dropped).value, errorsOnly(field.report), field, dropped);
      this.readMember(kept, info.fields.get(dropped) ?? ANY, object, change);
    }
    field.value = object;
    if (isResource) checkMetadata(field.get("metadata"), info);
    if (info.replicasPath) checkReplicas(fieldAt(field, info.replicasPath));
    if (info.embedded) checkEmbedded(field);
  }

  /** Reports the unknown fields in a part that the server decodes and then discards. */
  private readDropped(field: Field, schema: Schema): void {
    const trial = new Field(field.value, new Report(), field.parent, field.key);
    new CustomReader({}, { aliases: this.settings.aliases, status: true }).read(trial, schema);
    for (const { steps, code, message, severity } of trial.report.problems) {
      if (code === "unknown-field") field.report.add(steps, code, message, severity);
    }
  }

  /** A null that the schema does not allow is replaced by the default, or else left out. */
  private readMember(
    member: Field,
    schema: Schema,
    into: Record<string, unknown>,
    parent: Change | undefined,
  ): void {
    if (member.value === undefined) return;
    if (member.value === null && !schema.nullable && schema.default === undefined) return;
    const key = member.key as string;
    this.read(member, schema, parent?.child(key, schema));
    into[key] = member.value;
  }

  private readCollection(field: Field, items: Schema, change: Change | undefined): void {
    if (Array.isArray(field.value)) {
      const areResources = items.model && typeInfo(items.model).kind?.plural;
      const list: unknown[] = [];
      for (const value of field.value) {
        const item = field.child(list.length, value);
        if (areResources) this.readWhole(item, items);
        else this.read(item, items, change?.child(list.length, items));
        list.push(item.value);
      }
      field.value = list;
    } else {
      const map = emptyRecord();
      for (const member of field.members()) this.readMember(member, items, map, change);
      field.value = map;
    }
  }
}

const BLOCKED = "not checked: the CEL rules, which the server runs once the other errors are fixed";

const errorsOnly = (sink: Sink): Sink => ({
  ...sink,
  add: (steps, code, message, severity) =>
    severity === "error" && sink.add(steps, code, message, severity),
});

function rulesIn(checks: Checks): Checks["rules"] {
  if (!checks.allOf) return checks.rules;
  const rules = [checks, ...checks.allOf].flatMap((each) => each.rules ?? []);
  return rules.length > 0 ? rules : undefined;
}

const expected = new WeakMap<TypeInfo, { name: string; schema: Schema }[]>();

/** The few fields of a type whose absence matters. */
function expectedFields(info: TypeInfo) {
  let fields = expected.get(info);
  if (!fields) {
    fields = Array.from(info.fields, ([name, schema]) => ({ name, schema })).filter(
      ({ name, schema }) => schema.required || schema.default !== undefined || implied(info, name),
    );
    expected.set(info, fields);
  }
  return fields;
}
