import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import {
  CodecError,
  createSerializer,
  decode,
  encode,
  exactInteger,
  parseJson,
  stringifyJson,
} from "@kindsmith/models";
import { Quantity } from "@kindsmith/models/quantity";
import * as k8s from "@kindsmith/models/v1.34";
import { model, number, string, typeInfo } from "@kindsmith/runtime/v1";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { root } from "../../../tests/support/paths.js";

const { V1Deployment, V1Lease, V1NetworkPolicy, V1Pod, V1PodList, ObjectSerializer, decodeObject } =
  k8s;
const podText = JSON.stringify(JSON.parse(readFileSync(`${root}/tests/fixtures/pod.json`, "utf8")));

function deepFreeze(value) {
  if (typeof value === "object" && value) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

describe("constructors", () => {
  test("fill in apiVersion and kind, and convert nested literals", () => {
    const pod = new V1Pod({
      metadata: { creationTimestamp: "2024-05-01T12:00:00Z" },
      spec: { containers: [{ name: "a", resources: { limits: { cpu: 0.5 } } }] },
    });
    expect(pod.metadata.creationTimestamp).toBeInstanceOf(Date);
    expect(pod.spec.containers[0]).toBeInstanceOf(k8s.V1Container);
    expect(JSON.stringify(pod)).toBe(
      '{"apiVersion":"v1","kind":"Pod","metadata":{"creationTimestamp":"2024-05-01T12:00:00Z"},"spec":{"containers":[{"name":"a","resources":{"limits":{"cpu":"0.5"}}}]}}',
    );
  });

  test("take no argument, and keep an instance that they are given", () => {
    expect({ ...new V1Deployment() }).toEqual({ apiVersion: "apps/v1", kind: "Deployment" });
    const container = new k8s.V1Container({ name: "a" });
    expect(new V1Pod({ spec: { containers: [container] } }).spec.containers[0]).toBe(container);
  });

  test("take a Quantity as its text", () => {
    const { limits } = new k8s.V1ResourceRequirements({ limits: { cpu: Quantity.parse(0.5) } });
    expect(limits).toEqual({ cpu: "500m" });
  });

  test("can be extended", () => {
    class Named extends V1Pod {}
    expect(decode(Named, { metadata: { name: "a" } })).toBeInstanceOf(Named);
    expect(encode(new Named())).toEqual({ apiVersion: "v1", kind: "Pod" });
  });
});

test.each(["2024-02-30", "2023-02-29", "2024-04-31"])("%s is no date", (date) => {
  const at = (day) => () => new k8s.V1ObjectMeta({ creationTimestamp: `${day}T00:00:00Z` });
  expect(at(date)).toThrow("creationTimestamp: expected a time");
  expect(at("2024-02-29")).not.toThrow();
});

test("kinds know what they are", () => {
  const staticsOf = ({ apiVersion, group, version, plural, scope }) => ({
    apiVersion,
    group,
    version,
    plural,
    scope,
  });
  expect(V1Deployment.name).toBe("V1Deployment");
  expect(staticsOf(V1Deployment)).toMatchObject({
    group: "apps",
    version: "v1",
    plural: "deployments",
    scope: "Namespaced",
  });
  expect(staticsOf(k8s.V1Node)).toMatchObject({ group: "", apiVersion: "v1", scope: "Cluster" });
  const ours = { apiVersion: "apps/v1", kind: "Deployment" };
  const others = [
    { ...ours, apiVersion: "example.com/v1" },
    { kind: "Deployment" },
    null,
    "x",
    V1Deployment,
  ];
  expect([ours, ...others].filter(V1Deployment.is)).toEqual([ours]);
  expect(V1Pod.is(decode(V1PodList, { items: [{}] }).items[0])).toBe(true);
});

describe("round trips", () => {
  test("a running pod comes back byte for byte, and its copy is its own", () => {
    const pod = decode(V1Pod, deepFreeze(JSON.parse(podText)));
    expect(JSON.stringify(encode(V1Pod, pod))).toBe(podText);
    expect(JSON.stringify(pod)).toBe(podText);
    pod.spec.containers[0].env.push({ name: "NEW" });
    pod.metadata.labels.extra = "yes";
    expect(encode(pod).metadata.labels.extra).toBe("yes");
  });

  test.each([
    [
      "unknown fields",
      '{"future":{"a":[1,null]},"spec":{"containers":[{"name":"a","future":1.5}]}}',
    ],
    [
      "nulls",
      '{"metadata":{"creationTimestamp":null,"labels":{"a":null}},"spec":{"containers":[null]}}',
    ],
    [
      "patch directives",
      '{"metadata":{"labels":{"$patch":"replace"},"finalizers":[{"$patch":"replace"}]},"spec":{"$setElementOrder/containers":[{"name":"a"}],"containers":[{"$patch":"delete","name":"a"}]}}',
    ],
    [
      "awkward keys",
      '{"__proto__":{"a":1},"constructor":1,"toJSON":2,"metadata":{"labels":{"__proto__":"x"}}}',
    ],
    ["odd times", '{"metadata":{"creationTimestamp":"2024-05-01T12:00:00.123456789+02:00"}}'],
    ["a quantity as a number", '{"spec":{"overhead":{"cpu":1}}}'],
  ])("%s", (_, text) => {
    const pod = decode(V1Pod, deepFreeze(JSON.parse(text)));
    expect(Object.getPrototypeOf(pod)).toBe(V1Pod.prototype);
    expect(JSON.stringify(encode(V1Pod, deepFreeze(pod)))).toBe(text);
  });

  test("random objects of every kind", () => {
    const time = fc.date({
      min: new Date("0001-01-01"),
      max: new Date("9999-01-01"),
      noInvalidDate: true,
    });
    const key = fc.constantFrom("__proto__", "constructor", "toJSON", "x-future", "0", "");
    const json = fc
      .jsonValue({ maxDepth: 2 })
      .filter((value) => !/\d{16}|-0\b/.test(JSON.stringify(value)));
    const scalars = {
      string: fc.string(),
      boolean: fc.boolean(),
      integer: fc.maxSafeInteger(),
      number: fc.integer().map((n) => n / 8),
      quantity: fc.constantFrom("1Gi", "100m"),
      "int-or-string": fc.oneof(fc.integer(), fc.string()),
      time: time.map((date) => date.toISOString().replace(/\.\d+/, "")),
      "micro-time": time.map((date) => date.toISOString().replace("Z", "789Z")),
      any: json,
    };
    const make = (pick, schema, depth) => {
      if (depth > 7 || pick(fc.nat, 20) === 0) return null;
      const some = () =>
        Array.from({ length: pick(fc.nat, 2) }, () => make(pick, schema.items, depth + 1));
      if (schema.type === "array") return some();
      if (schema.type === "map") return Object.fromEntries(some().map((v) => [pick(() => key), v]));
      return schema.model ? object(pick, schema.model, depth) : pick(() => scalars[schema.type]);
    };
    const object = (pick, Model, depth) => {
      const all = [...typeInfo(Model).fields];
      const fields = all.filter(() => pick(fc.nat, all.length) < 4);
      const entries = fields.map(([name, schema]) => [name, make(pick, schema, depth + 1)]);
      return Object.fromEntries([...entries, [pick(() => key), pick(() => json)]]);
    };
    for (const Kind of ObjectSerializer.kinds()) {
      fc.assert(
        fc.property(fc.gen(), (pick) => {
          const text = JSON.stringify({
            ...object(pick, Kind, 0),
            apiVersion: Kind.apiVersion,
            kind: Kind.kind,
          });
          const decoded = decodeObject(deepFreeze(JSON.parse(text)));
          expect(decoded).toBeInstanceOf(Kind);
          expect(JSON.stringify(encode(Kind, decoded))).toBe(text);
        }),
        { seed: 1, numRuns: 8 },
      );
    }
  });
});

describe("integers past 2^53", () => {
  const text =
    '{"spec":{"hostname":"日本","activeDeadlineSeconds":9223372036854775807,"overhead":{"cpu":9007199254740993}},"future":[-9223372036854775808]}';

  test("keep every digit, even through JSON.stringify", () => {
    const pod = decode(V1Pod, parseJson(text));
    expect(pod.spec.activeDeadlineSeconds).toBe(9223372036854775807n);
    expect(JSON.stringify(pod)).toBe(JSON.rawJSON ? text : text.replace(/-?\d{16,}/g, '"$&"'));
    expect(stringifyJson(pod)).toBe(text);
    expect(stringifyJson(encode(V1Pod, structuredClone(pod)))).toBe(text);
  });

  test("can be written, and a small bigint becomes a number", () => {
    const spec = { activeDeadlineSeconds: exactInteger("9007199254740993"), priority: 1n };
    expect(encode(new k8s.V1PodSpec(spec))).toEqual({ ...spec, priority: 1 });
  });

  test("are numbers in a field of floats, unless that would change their digits", () => {
    const Pair = model("Pair", () => ({ a: number, b: number }));
    const pair = decode(Pair, parseJson('{"a":1000000000000000000,"b":9007199254740993}'));
    expect({ ...pair }).toEqual({ a: 1e18, b: 9007199254740993n });
  });
});

describe("times", () => {
  const renewTime = (value) => encode(V1Lease, { spec: { renewTime: value } }).spec.renewTime;

  test.each([
    [new Date("2024-05-01T12:00:00.120Z"), "2024-05-01T12:00:00.120000Z"],
    ["2024-05-01T12:00:00Z", "2024-05-01T12:00:00.000000Z"],
    ["2024-05-01T12:00:00.123456789+02:00", "2024-05-01T12:00:00.123456+02:00"],
  ])("a MicroTime given as %s has six digits", (value, text) => {
    expect(renewTime(value)).toBe(text);
  });

  test("a time is the instant that its text names", () => {
    const instant = fc.date({
      min: new Date("0001-01-01"),
      max: new Date("9999-01-01"),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(instant, fc.boolean(), (date, whole) => {
        const text = whole ? date.toISOString().replace(/\.\d+/, "") : date.toISOString();
        const { creationTimestamp } = decode(k8s.V1ObjectMeta, { creationTimestamp: text });
        expect(creationTimestamp.getTime()).toBe(Date.parse(text));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test.each([
    ["2024-05-01T12:00:00,5Z", "2024-05-01T12:00:00.500Z"],
    ["2024-05-01t12:00:00z", "2024-05-01T12:00:00.000Z"],
    ["2024-05-01T12:00:00 25-25:61", "2024-05-02T14:01:00.250Z"],
    ["2024-05-01T12:00:00+02:00Tomorrow", "2024-05-01T10:00:00.000Z"],
  ])("%s, which a server stores for a CRD, is read and written back", (text, instant) => {
    const metadata = decode(k8s.V1ObjectMeta, { creationTimestamp: text });
    expect(metadata.creationTimestamp.getTime()).toBe(Date.parse(instant));
    expect(encode(metadata).creationTimestamp).toBe(text);
  });

  test("a Date from another realm is a time", () => {
    const date = runInNewContext("new Date(0)");
    expect(encode(V1Lease, { spec: { renewTime: date, future: date } }).spec).toEqual({
      renewTime: "1970-01-01T00:00:00.000000Z",
      future: "1970-01-01T00:00:00.000Z",
    });
  });

  test("a changed or copied time gives its new value", () => {
    const { spec } = decode(V1Lease, { spec: { renewTime: "2024-05-01T12:00:00.123456Z" } });
    expect(new spec.renewTime.constructor(0).toISOString()).toBe("1970-01-01T00:00:00.000Z");
    spec.renewTime.setUTCSeconds(30);
    expect(encode(spec).renewTime).toBe("2024-05-01T12:00:30.123000Z");
  });
});

describe("errors", () => {
  const circular = { spec: {} };
  circular.spec.again = circular;

  test.each([
    [
      { spec: { containers: [{ name: 5 }] } },
      "spec.containers[0].name: expected a string, found number",
    ],
    [{ spec: { containers: {} } }, "spec.containers: expected an array, found object"],
    [{ spec: [] }, "spec: expected an object, found array"],
    [
      { metadata: { labels: { "a.b/c": true } } },
      'metadata.labels["a.b/c"]: expected a string, found boolean',
    ],
    [
      { metadata: { labels: new Map([["a", "b"]]) } },
      "metadata.labels: expected an object, found Map",
    ],
    [
      { metadata: { creationTimestamp: "2024-05-01" } },
      "metadata.creationTimestamp: expected a time",
    ],
    [
      { metadata: { creationTimestamp: new Date("x") } },
      "metadata.creationTimestamp: expected a time",
    ],
    [{ spec: { priority: 1.5 } }, "spec.priority: expected an integer"],
    [
      { spec: { activeDeadlineSeconds: 2 ** 53 } },
      "spec.activeDeadlineSeconds: this integer is past 2^53",
    ],
    [{ future: [2 ** 60] }, "future[0]: this integer is past 2^53"],
    [{ future: Number.NaN }, "future: expected a JSON value"],
    [
      { apiVersion: "example.com/v1", kind: "Pod" },
      'apiVersion: expected "v1", found "example.com/v1"',
    ],
    [null, "expected an object, found null"],
    [circular, "circular"],
  ])("case %#", (value, message) => {
    for (const convert of [decode, encode, (Model, init) => new Model(init)]) {
      expect(() => convert(V1Pod, value)).toThrow(CodecError);
      expect(() => convert(V1Pod, value)).toThrow(message);
    }
  });

  test("a large integer can be read on request, but never written", () => {
    const pod = decode(
      V1Pod,
      { spec: { activeDeadlineSeconds: 2 ** 62 } },
      { allowLargeIntegers: true },
    );
    expect(() => JSON.stringify(pod)).toThrow("past 2^53");
  });
});

describe("decoding by kind", () => {
  const custom = { apiVersion: "example.com/v1", kind: "Deployment", spec: { replicas: "many" } };

  test("a custom kind with a built-in's name stays plain", () => {
    for (const result of [
      decodeObject(custom),
      ObjectSerializer.deserialize(custom, "V1Deployment"),
    ]) {
      expect(result).toStrictEqual(custom);
    }
    expect(ObjectSerializer.serialize(custom, "V1Deployment")).toStrictEqual(custom);
  });

  test("and gets its own class from a serializer that has one", () => {
    const Custom = model("V1Deployment", () => ({ kind: string }), {
      kind: { apiVersion: custom.apiVersion, kind: custom.kind },
    });
    expect(createSerializer(k8s, { V1Deployment: Custom }).decode(custom)).toBeInstanceOf(Custom);
  });

  test("each item of a mixed list gets its class", () => {
    const list = {
      apiVersion: "v1",
      kind: "List",
      items: [{ apiVersion: "v1", kind: "Pod" }, custom],
    };
    expect(decodeObject(list).items.map((item) => item.constructor)).toEqual([V1Pod, Object]);
    expect(ObjectSerializer.encode(decodeObject(list))).toStrictEqual(list);
    const broken = { ...list, items: [custom, { apiVersion: "v1", kind: "Pod", spec: 1 }] };
    expect(() => decodeObject(broken)).toThrow("items[1].spec: expected an object");
  });

  test("client-node's type names work", () => {
    const [policy] = ObjectSerializer.deserialize([{ spec: {} }], "Array<V1NetworkPolicy>");
    expect(policy).toBeInstanceOf(V1NetworkPolicy);
    expect(
      ObjectSerializer.serialize({ a: new Date(0) }, "{ [key: string]: V1MicroTime; }"),
    ).toEqual({ a: "1970-01-01T00:00:00.000000Z" });
  });
});
