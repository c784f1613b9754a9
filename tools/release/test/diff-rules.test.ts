import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { root } from "../../../tests/support/paths.js";
import { diffApis } from "../src/diff/index.js";

const [W, R, BOTH] = ["writers", "readers", "writers readers"];
const rules = (...all) => ({
  "x-kubernetes-validations": all.map((rule) => (rule.rule ? rule : { rule })),
});
const OPEN = { "x-kubernetes-preserve-unknown-fields": true };
const keyed = (...keys) =>
  list(object({ a: text, b: text }, { required: ["a", "b"] }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": keys,
  });

/** Each change as its name, then whom it breaks or else its bump. */
const verdicts = (old, next) =>
  diffApis(old, next).changes.map((c) => `${c.change} ${c.breaks.join(" ") || c.bump}`);
const specVerdicts = (old, next) => verdicts(apiOf(widget(old)), apiOf(widget(next)));

describe("a value's schema, changed and changed back", () => {
  // biome-ignore format: one case a line
  test.each([
    [text, whole, `type-changed ${BOTH}`, `type-changed ${BOTH}`],
    [list(text), object({ a: text }), `type-changed ${BOTH}`, `type-changed ${BOTH}`],
    [whole, { type: "number" }, `type-changed ${R}`, `type-changed ${W}`],
    [text, { "x-kubernetes-int-or-string": true }, `type-changed ${R}`, `type-changed ${W}`],
    [text, { ...text, nullable: true }, `nullable-added ${R}`, `nullable-removed ${W}`],
    [text, { ...text, enum: ["a"] }, `enum-added ${W}`, `enum-removed ${R}`],
    [{ ...text, enum: ["a"] }, { ...text, enum: ["a", "b"] }, "enum-value-added minor", `enum-value-removed ${W}`],
    [text, { ...text, default: "" }, `default-added ${W}`, `default-removed ${BOTH}`],
    [{ ...whole, default: 0 }, { ...whole, default: 1 }, `default-changed ${W}`, `default-changed ${W}`],
    [whole, { ...whole, minimum: 0 }, `bound-tightened ${W}`, "bound-loosened minor"],
    [{ ...whole, maximum: 5 }, { ...whole, maximum: 5, exclusiveMaximum: true }, `bound-tightened ${W}`, "bound-loosened minor"],
    [{ ...whole, multipleOf: 2 }, { ...whole, multipleOf: 4 }, `bound-tightened ${W}`, "bound-loosened minor"],
    [{ ...whole, multipleOf: 2 }, { ...whole, multipleOf: 3 }, `bound-tightened ${W}`, `bound-tightened ${W}`],
    [{ type: "number", multipleOf: 0.1 }, { type: "number", multipleOf: 0.3 }, `bound-tightened ${W}`, "bound-loosened minor"],
    [{ ...text, format: "date-time" }, text, `type-changed ${R}`, `type-changed ${W}`],
    [list({ ...text, maxLength: 9 }), list({ ...text, maxLength: 8 }), `bound-tightened ${W}`, "bound-loosened minor"],
    [{ ...text, enum: ["ab"] }, { ...text, enum: ["ab"], maxLength: 2 }, "bound-tightened minor", "bound-loosened minor"],
    [{ ...text, enum: ["ab"] }, { ...text, enum: ["ab"], maxLength: 1 }, `bound-tightened ${W}`, "bound-loosened minor"],
    [text, { ...text, pattern: "a" }, `pattern-added ${W}`, "pattern-removed minor"],
    [{ ...text, pattern: "a" }, { ...text, pattern: "b" }, `pattern-changed ${W}`, `pattern-changed ${W}`],
    [text, { ...text, format: "uuid" }, `format-changed ${W}`, "format-changed minor"],
    [text, { ...text, format: "byte" }, `format-changed ${W}`, `format-changed ${R}`],
    [text, { ...text, format: "password" }, "format-changed minor", "format-changed minor"],
    [{ ...whole, format: "int32" }, { ...whole, format: "int64" }, `format-changed ${R}`, `format-changed ${W}`],
    [list(text), list(text, { "x-kubernetes-list-type": "set" }), `list-semantics-changed ${W}`, `list-semantics-changed ${W}`],
    [keyed("a"), keyed("b"), `list-semantics-changed ${W}`, `list-semantics-changed ${W}`],
    [object({ a: text }), object({ a: text }, { "x-kubernetes-map-type": "atomic" }), `map-semantics-changed ${W}`, `map-semantics-changed ${W}`],
    [object({ a: text }), object({ a: text }, OPEN), "unknown-fields-kept minor", `unknown-fields-pruned ${BOTH}`],
    [whole, { ...whole, ...rules("self > 0") }, `rule-added ${W}`, "rule-removed minor"],
    [{ ...whole, ...rules({ rule: "self > 0", message: "m" }) }, { ...whole, ...rules({ rule: "self > 1", message: "m" }) }, `rule-changed ${W}`, "rule-changed minor"],
    [{ ...whole, ...rules("self > 0") }, { ...whole, ...rules({ rule: "self > 0", message: "m" }) }, "rule-message-changed patch", "rule-message-changed patch"],
    [{ ...whole, anyOf: [{ minimum: 5 }] }, { ...whole, anyOf: [{ minimum: 5 }, { maximum: 0 }] }, "condition-loosened minor", `condition-tightened ${W}`],
    [{ ...whole, oneOf: [{ minimum: 5 }] }, { ...whole, oneOf: [{ minimum: 5 }, { minimum: 9 }] }, `condition-tightened ${W}`, "condition-loosened minor"],
    [text, { ...text, description: "Deprecated: use b." }, "deprecated minor", "deprecation-lifted patch"],
    [object({ a: text }), object({ a: text }, { description: "Words." }), "description-changed patch", "description-changed patch"],
    [object({ a: text }), object({ a: text, b: object({ c: object({ d: text }) }) }), "field-added minor", `field-removed ${BOTH}`],
    [object({ a: text }), object({ a: text, b: text }, { required: ["b"] }), `field-added ${W}`, `field-removed ${BOTH}`],
    [object({ a: text }), object({ a: text, b: { ...text, default: "x" } }, { required: ["b"] }), "field-added minor", `field-removed ${BOTH}`],
    [object({ a: text }, OPEN), object({ a: text, b: text }, OPEN), `field-added ${W}`, `field-removed ${R}`],
    [object({ a: text }), object({ a: text }, { required: ["a"] }), `field-required ${W}`, `field-optional ${R}`],
    [object({ port: whole }), object({ ports: list(whole) }), `field-renamed ${BOTH}`, `field-renamed ${BOTH}`],
  ])("%j to %j", (a, b, forth, back) => {
    expect(specVerdicts(object({ x: a }), object({ x: b }))).toEqual([forth]);
    expect(specVerdicts(object({ x: b }), object({ x: a }))).toEqual([back]);
  });

  // biome-ignore format: one case a line
  test.each([
    [{ ...text, enum: ["a", "b"] }, { ...text, enum: ["b", "a"] }],
    [keyed("a", "b"), keyed("b", "a")],
    [list(text), list(text, { "x-kubernetes-list-type": "atomic", minItems: 0 })],
    [{ ...whole, ...rules("self > 0", "self in [1, 2]") }, { ...whole, ...rules("self  in\n[1,2]\n", "self>0") }],
    [{ ...whole, oneOf: [{ enum: [1, 2] }, { minimum: 5 }] }, { ...whole, oneOf: [{ minimum: 5 }, { enum: [2, 1] }] }],
  ])("%j means the same as %j", (a, b) => {
    expect(specVerdicts(object({ x: a }), object({ x: b }))).toEqual([]);
  });

  test("space inside a rule's string counts", () => {
    const spec = (rule) => object({ x: { ...text, ...rules(rule) } });
    expect(specVerdicts(spec("self != 'a b'"), spec("self != 'ab'"))).toContain(`rule-added ${W}`);
  });

  test("a property that no rule covers is breaking", () => {
    const [old, next] = [apiOf(widget(object({ a: text }))), apiOf(widget(object({ a: text })))];
    next.types["acme.io/v1/WidgetSpec"].fields[0].shape.novel = 1;
    expect(verdicts(old, next)).toEqual([`unclassified ${BOTH}`]);
  });
});

describe("a rule that comes with a new field", () => {
  test("is compatible unless the field has a default", () => {
    const guarded = (tls) => object({ port: whole, tls }, rules("!has(self.tls) || self.port > 0"));
    const old = object({ port: whole });
    expect(specVerdicts(old, guarded(text))).toContain("rule-added minor");
    expect(specVerdicts(old, guarded({ ...text, default: "a" }))).toContain(`rule-added ${W}`);
  });
});

describe("renames", () => {
  const described = (description) => ({ ...text, description });
  test.each([
    [{ policy: text }, { policies: list(text) }, "policies"],
    [{ tlsUrl: text }, { tlsURL: text }, "tlsURL"],
    [{ secret: text }, { secretName: text }, "secretName"],
    [{ host: described("host to call") }, { server: described("Server to call") }, "server"],
    [{ user: text }, { auth: object({ user: text }) }, "auth.user"],
    [{ host: text }, { server: text }, undefined],
    [{ name: text }, { firstName: text, lastName: text }, undefined],
  ])("%j to %j", (old, next, replacement) => {
    const { changes } = diffApis(apiOf(widget(object(old))), apiOf(widget(object(next))));
    expect(changes[0]).toMatchObject({ breaking: true, path: `spec.${Object.keys(old)[0]}` });
    expect(changes[0].replacement).toBe(replacement);
  });

  test("a nested type that loses its name to a newcomer is breaking", () => {
    const a = object({ b: object({ c: text }) });
    expect(specVerdicts(object({ a }), object({ a, aB: object({ d: text }) }))).toEqual([
      `type-renamed ${BOTH}`,
      "field-added minor",
    ]);
  });
});

describe("kinds and versions", () => {
  const withStatus = {
    schema: { openAPIV3Schema: { type: "object", properties: { status: { type: "string" } } } },
  };
  const spec = object({ a: text });
  const beta = { name: "v1beta1" };
  const scaledBy = (specReplicasPath, labelSelectorPath) => ({
    subresources: { scale: { specReplicasPath, labelSelectorPath } },
  });
  const selectable = { selectableFields: [{ jsonPath: ".spec.a" }] };
  const column = { additionalPrinterColumns: [{ name: "A", type: "string", jsonPath: ".spec.a" }] };
  const named = (names) => [
    widget(spec, { names: { kind: "Widget", plural: "widgets", ...names } }),
  ];
  const converted = (strategy) => [
    widget(spec, { versions: [{}, beta], conversion: strategy && { strategy } }),
  ];
  const of = (...versions) => [widget(spec, { versions })];
  // biome-ignore format: one case a line
  test.each([
    ["a new kind", of({}), [...of({}), widget(spec, { kind: "Gadget" })], ["kind-added minor"]],
    ["a removed kind", [...of({}), widget(spec, { kind: "Gadget" })], of({}), [`kind-removed ${BOTH}`]],
    ["a new version", of({}), of({}, { name: "v2" }), ["group-version-added minor", "kind-added minor"]],
    ["a removed version", of({}, beta), of({}), [`group-version-removed ${BOTH}`, `kind-removed ${BOTH}`]],
    ["a promotion", of(beta), of({}, { ...beta, deprecated: true }), ["kind-promoted minor"]],
    ["a promotion that drops the beta", of(beta), of({}), [`kind-promoted ${BOTH}`]],
    ["a version no longer served", of({}, beta), of({}, { ...beta, served: false }), [`version-unserved ${BOTH}`]],
    ["a version now served", of({}, { ...beta, served: false }), of({}, beta), ["version-served minor"]],
    ["an unserved version dropped", of({}, { ...beta, served: false }), of({}), ["unserved-version-removed patch"]],
    ["another storage version", of(beta, {}), of({}, beta), ["storage-version-changed minor"]],
    ["a deprecated version", of({}), of({ deprecated: true }), ["deprecated minor"]],
    ["another scope", of({}), [widget(spec, { scope: "Cluster" })], [`scope-changed ${BOTH}`]],
    ["another plural", of({}), [widget(spec, { names: { kind: "Widget", plural: "ws" } })], [`plural-changed ${BOTH}`]],
    ["a status subresource", of(withStatus), of({ ...withStatus, subresources: { status: {} } }), [`capability-added ${W}`]],
    ["a status subresource where there was no status", of({}), of({ subresources: { status: {} } }), ["capability-added minor"]],
    ["another first status", of(withStatus), of({ root: object({ status: { ...text, default: "a" } }) }), ["default-added minor"]],
    ["a scale subresource", of({}), of(scaledBy(".spec.a")), ["capability-added minor"]],
    ["another count to scale", of(scaledBy(".spec.a")), of(scaledBy(".spec.b")), [`scale-changed ${BOTH}`]],
    ["a selector to scale by", of(scaledBy(".spec.a")), of(scaledBy(".spec.a", ".status.s")), ["scale-changed minor"]],
    ["no selector to scale by", of(scaledBy(".spec.a", ".status.s")), of(scaledBy(".spec.a")), [`scale-changed ${BOTH}`]],
    ["a selectable field", of({}), of(selectable), ["capability-added minor"]],
    ["no selectable field", of(selectable), of({}), [`capability-removed ${BOTH}`]],
    ["a short name", of({}), named({ shortNames: ["w"] }), ["capability-added minor"]],
    ["no short name", named({ shortNames: ["w"] }), of({}), [`capability-removed ${BOTH}`]],
    ["no category", named({ categories: ["all"] }), of({}), [`capability-removed ${BOTH}`]],
    ["another singular", of({}), named({ singular: "w" }), [`capability-removed ${BOTH}`, "capability-added minor"]],
    ["the singular that a server fills in", of({}), named({ singular: "widget" }), []],
    ["no column", of(column), of({}), ["columns-changed minor"]],
    ["a conversion webhook", converted(), converted("Webhook"), Array(2).fill("conversion-changed minor")],
    ["no conversion webhook", converted("Webhook"), converted(), Array(2).fill(`conversion-changed ${BOTH}`)],
    ["the conversion that a server fills in", converted(), converted("None"), []],
    ["two copies, in either order", [...of(column), ...of({})], [...of({}), ...of(column)], []],
    ["no scale subresource", of({ subresources: { scale: {} } }), of({}), [`capability-removed ${BOTH}`]],
  ])("%s", (_, old, next, expected) => {
    expect(verdicts(apiOf(...old), apiOf(...next))).toEqual(expected);
  });

  test("an older baseline, which knows no short names, has not lost or gained any", () => {
    const [old, next] = [apiOf(...of({})), apiOf(...named({ shortNames: ["w"] }))];
    for (const { resource } of old.kinds) delete resource?.definition;
    expect([verdicts(old, next), verdicts(next, old)]).toEqual([[], []]);
  });
});

test("the manual's table has every change, and no other", () => {
  const read = (path) => readFileSync(join(root, path), "utf8");
  const [, union] = /type ChangeName =([^;]+);/.exec(read("tools/release/src/diff/change.ts"));
  const rows = read("docs/diff.md").split("## Rules")[1].split("\n## ")[0];
  const documented = [...rows.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) =>
    cell.match(/[\w-]+/g),
  );
  expect(new Set(documented)).toEqual(new Set(union.match(/[\w-]+/g)));
});
