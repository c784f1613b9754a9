import { decode, encode } from "@kindsmith/models";
import * as ours from "@kindsmith/models/v1.34";
import { stringifyYaml } from "@kindsmith/models/yaml";
import * as theirs from "@kubernetes/client-node/dist/gen/models/all.js";
import { ObjectSerializer as theirSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import { describe, expect, test } from "vitest";

const classesOf = (module) =>
  new Map(Object.entries(module).filter(([, value]) => value.attributeTypeMap));
const [ourClasses, theirClasses] = [classesOf(ours), classesOf(theirs)];

/** Every deliberate difference from client-node 1.4.0, with its reason. */
const DIFFERENCES = [
  {
    reason:
      "A map of any values and a free-form object are one type here. Both pass through as they are.",
    differences: ["V1JSONSchemaProps.dependencies type: any, not { [key: string]: any; }"],
  },
];

test("classes, fields and attribute types are client-node's, but for the listed differences", () => {
  const found = [];
  for (const name of new Set([...ourClasses.keys(), ...theirClasses.keys()])) {
    const [mine, other] = [ourClasses, theirClasses].map((all) =>
      all.get(name)?.getAttributeTypeMap(),
    );
    if (!mine || !other) {
      found.push(`${name}: only in ${mine ? "kindsmith" : "client-node"}`);
      continue;
    }
    expect(ourClasses.get(name).discriminator).toBe(theirClasses.get(name).discriminator);
    for (const field of new Set([...mine, ...other].map((entry) => entry.baseName))) {
      const [a, b] = [mine, other].map((entries) =>
        entries.find((entry) => entry.baseName === field),
      );
      for (const key of ["name", "type", "format"]) {
        if (a?.[key] !== b?.[key])
          found.push(`${name}.${field} ${key}: ${a?.[key]}, not ${b?.[key]}`);
      }
    }
  }
  expect(found.sort()).toEqual(DIFFERENCES.flatMap((entry) => entry.differences).sort());
  const renamed = [...ourClasses.values()].flatMap((c) =>
    c.attributeTypeMap.filter((a) => a.name !== a.baseName),
  );
  expect(renamed).toHaveLength(20);
});

describe("through client-node's serializer", () => {
  const from = [{ ipBlock: { cidr: "10.0.0.0/8" } }];
  const send = (value, type) => JSON.parse(JSON.stringify(theirSerializer.serialize(value, type)));
  const assigned = (name) =>
    Object.assign(new ours.V1NetworkPolicyIngressRule(), { [name]: structuredClone(from) });

  test.each([
    ["a constructed rule", () => new ours.V1NetworkPolicyIngressRule({ from })],
    [
      "a rule constructed with the old name",
      () => new ours.V1NetworkPolicyIngressRule({ _from: from }),
    ],
    [
      "a nested literal",
      () => new ours.V1NetworkPolicy({ spec: { ingress: [{ from }] } }).spec.ingress[0],
    ],
    ["a decoded rule", () => decode(ours.V1NetworkPolicyIngressRule, { from })],
    ["an assignment", () => assigned("from")],
    ["an assignment to the old name", () => assigned("_from")],
  ])("%s keeps from, and so does its spread copy", (_, make) => {
    for (const rule of [make(), { ...make() }]) {
      expect(send(rule, "V1NetworkPolicyIngressRule")).toEqual({ from });
      // Patches go this way.
      expect(JSON.parse(JSON.stringify(rule))).toEqual({ from });
      expect(encode(ours.V1NetworkPolicyIngressRule, structuredClone(rule))).toEqual({ from });
    }
  });

  test("clearing from on a spread copy clears the old name too", () => {
    const copy = { ...new ours.V1NetworkPolicyIngressRule({ from }), from: undefined };
    expect(encode(ours.V1NetworkPolicyIngressRule, copy)).toEqual({});
  });

  test("the old name stays out of all that we write from a copy, where client-node still finds it", () => {
    const policy = new ours.V1NetworkPolicy({ spec: { ingress: [{ from }] } });
    const clone = structuredClone(policy);
    expect(stringifyYaml(clone)).toBe(stringifyYaml(policy));
    expect(send(clone, "V1NetworkPolicy").spec.ingress).toEqual([{ from }]);
    delete clone.spec.ingress[0].from;
    expect(encode(ours.V1NetworkPolicy, clone).spec.ingress).toStrictEqual([{}]);
    expect(stringifyYaml(clone)).not.toContain("from");

    const items = { ...new ours.V1JSONSchemaProps({ default: 1 }) };
    expect(encode(ours.V1JSONSchemaProps, { items })).toStrictEqual({ items: { default: 1 } });
  });

  test("both names follow a later assignment", () => {
    const item = new ours.V1LimitRangeItem({ type: "Container", default: { cpu: 1 } });
    item.default = { cpu: "2" };
    expect(send({ ...item }, "V1LimitRangeItem")).toEqual({
      type: "Container",
      default: { cpu: "2" },
    });
  });

  test("times keep their text, and a Date assigned to a MicroTime gets six digits", () => {
    const wire = {
      metadata: { creationTimestamp: "2024-05-01T12:00:05Z" },
      spec: { acquireTime: "2024-05-01T12:00:05.123456Z" },
    };
    const lease = decode(ours.V1Lease, wire);
    lease.spec.renewTime = new Date(0);
    expect(send(lease, "V1Lease")).toEqual({
      ...wire,
      spec: { ...wire.spec, renewTime: "1970-01-01T00:00:00.000000Z" },
    });
  });

  test("decode takes what it returned", () => {
    const schema = {
      default: 1,
      enum: [1],
      "x-kubernetes-int-or-string": true,
      properties: { a: { $ref: "b" } },
    };
    const returned = theirSerializer.deserialize(schema, "V1JSONSchemaProps");
    expect(returned._default).toBe(1);
    expect(encode(decode(ours.V1JSONSchemaProps, returned))).toStrictEqual(schema);
  });
});
