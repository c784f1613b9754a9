import type { Checks, Json, Schema, TypeInfo } from "@kindsmith/runtime/v1";
import { typeInfo } from "@kindsmith/runtime/v1";
import { between } from "../built-in/checks.js";
import { checkMetadata, embeddedMetadata, generatedName } from "../built-in/metadata.js";
import { readBuiltIn } from "../built-in/read.js";
import type { Engines } from "../engines.js";
import { Field, isObject } from "../field.js";
import { Report } from "../report.js";
import { checkType, emptyRecord, membersOf, reportUnknown, toWire } from "../structure.js";
import { isDns1035Label } from "../syntax.js";
import { Constraints } from "./constraints.js";
import { checkListType } from "./lists.js";
import { checkRules, fieldAt } from "./rules.js";

const ANY: Schema = { type: "any", nullable: true };

/** Reads a custom resource in the server's order: nulls and defaults, the schema, then CEL rules. */
export class CustomReader {
  private readonly constraints: Constraints;

  /**
   * @param aliases whether client-node's names for fields count
   * @param status whether to check `status` in full; by default, where the server keeps it
   */
  constructor(
    private readonly engines: Engines,
    private readonly aliases: boolean,
    private readonly status: boolean | undefined,
  ) {
    this.constraints = new Constraints(engines.re2);
  }

  /** Checks a value, and leaves in `field.value` what the server would store. */
  read(field: Field, schema: Schema): void {
    toWire(field, schema.type);
    field.value ??= schema.nullable ? null : (schema.default ?? null);
    const info = schema.model && typeInfo(schema.model);
    const start = field.report.problems.length;
    if (field.value === null && (schema.nullable || schema.type === "any")) {
      this.constraints.checkEnum(field, schema.enum);
      return;
    }
    if (!checkType(field, schema.type)) return;
    if (schema.type.startsWith("int") && Math.abs(field.number) > 2 ** 63) {
      field.fail("must fit in a 64-bit integer", "wrong-type");
    }

    if (info && !info.custom) readBuiltIn(field, schema, this.aliases, false);
    else if (info) this.readObject(field, info);
    else if (typeof field.value === "object") this.readCollection(field, schema.items ?? ANY);

    this.constraints.checkEnum(field, schema.enum);
    this.constraints.checkFormat(field, schema.type === "time" ? "date-time" : schema.format);
    if (schema.listType) checkListType(field, schema);
    for (const checks of [schema.checks, info?.checks]) {
      if (checks) this.applyChecks(field, schema, checks, start);
    }
  }

  private applyChecks(field: Field, schema: Schema, checks: Checks, start: number): void {
    this.constraints.check(field, checks);
    const rules = [checks, ...(checks.allOf ?? [])].flatMap((each) => each.rules ?? []);
    if (rules.length > 0) checkRules(field, schema, rules, this.engines.cel, start);
  }

  private readObject(field: Field, info: TypeInfo): void {
    const object = emptyRecord();
    const isResource = info.kind?.plural !== undefined;
    const dropped = isResource && !(this.status ?? info.keepsStatus) ? "status" : undefined;
    for (const member of membersOf(field, info, this.aliases)) {
      const name = member.key as string;
      const schema = info.fields.get(name) ?? (info.open ? ANY : undefined);
      if (!schema) reportUnknown(member, info);
      else if (name === dropped) this.readDropped(member, schema);
      else {
        if (isResource && name === "metadata") withGeneratedName(member);
        this.readMember(member, schema, object);
      }
    }
    for (const [name, schema] of info.fields) {
      if (name in object || name === dropped) continue;
      const fallback = schema.default ?? implied(info, name);
      if (fallback !== undefined) this.readMember(field.child(name, fallback), schema, object);
      else if (schema.required) field.child(name, undefined).missing();
    }
    field.value = object;
    if (isResource) checkMetadata(field.get("metadata"), info);
    if (info.replicasPath) checkReplicas(fieldAt(field, info.replicasPath));
    if (info.embedded) checkEmbedded(field);
  }

  /** Reports the unknown fields in a part that the server decodes and then discards. */
  private readDropped(field: Field, schema: Schema): void {
    const trial = new Field(field.value, new Report(), field.parent, field.key);
    new CustomReader({}, this.aliases, true).read(trial, schema);
    for (const { steps, code, message, severity } of trial.report.problems) {
      if (code === "unknown-field") field.report.add(steps, code, message, severity);
    }
  }

  /** A null that the schema does not allow is replaced by the default, or else left out. */
  private readMember(member: Field, schema: Schema, into: Record<string, unknown>): void {
    if (member.value === undefined) return;
    if (member.value === null && !schema.nullable && schema.default === undefined) return;
    this.read(member, schema);
    into[member.key as string] = member.value;
  }

  private readCollection(field: Field, items: Schema): void {
    if (Array.isArray(field.value)) {
      field.value = Array.from(field.value, (value, index) => {
        const item = field.child(index, value);
        this.read(item, items);
        return item.value;
      });
    } else {
      const map = emptyRecord();
      for (const member of field.members()) this.readMember(member, items, map);
      field.value = map;
    }
  }
}

/** A kind's class stands for its `apiVersion` and `kind`, so a value may leave them out. */
function implied({ kind }: TypeInfo, name: string): Json | undefined {
  return name === "apiVersion" || name === "kind" ? kind?.[name] : undefined;
}

/** The server makes up a name before the schema and the rules look at it. */
function withGeneratedName(metadata: Field): void {
  const prefix = metadata.get("generateName").text;
  if (prefix && !metadata.get("name").filled && isObject(metadata.value)) {
    metadata.value = { ...metadata.value, name: generatedName(prefix) };
  }
}

const checkReplicas = /*#__PURE__*/ between(0, 2 ** 31 - 1);

function checkEmbedded(resource: Field): void {
  const [apiVersion, kind] = [resource.get("apiVersion"), resource.get("kind")];
  if (apiVersion.value === "" || apiVersion.text.split("/").length > 2) {
    apiVersion.fail('must be a version, or a group and a version such as "apps/v1"');
  }
  if (kind.present && !isDns1035Label(kind.text.toLowerCase())) {
    kind.fail('must be letters, digits or "-", starting with a letter');
  }
  embeddedMetadata(resource.get("metadata"));
}
