import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { object, text, widget } from "../../../tests/support/crds.js";
import { cases, scratch, writeFiles } from "../../../tests/support/paths.js";
import { mustKindsmith, typeErrors } from "../../../tests/support/run.js";

const template = (description) =>
  object({ at: { type: "string", format: "date-time" }, inner: object({ text }) }, { description });
const spec = object({
  first: template("The first."),
  second: template("The second."),
  init: object({ text }),
  inherited: object({ constructor: text, toString: text, ["__proto__"]: text, toJSON: text }),
  defaulted: object(
    { size: { type: "integer", default: 1 }, name: text },
    { required: ["size", "name"] },
  ),
  colour: { ...text, nullable: true, enum: ["red"] },
  grid: {
    type: "array",
    items: { type: "array", items: { type: "integer", nullable: true, enum: [-1, 1, null] } },
  },
});
const crd = { ...widget(spec, { group: "9.example.com", scope: "Cluster" }), metadata: undefined };

describe.each([[[]], [["--standalone"]]])("a models package generated with %j", (flags) => {
  const folder = scratch({ "widget.json": JSON.stringify(crd) });
  const dist = join(folder, "out/models/dist");
  const load = (path) => import(join(dist, `${path}.mjs`));
  const crds = readdirSync(cases).map((name) => join(cases, name, "crd.yaml"));
  beforeAll(() =>
    mustKindsmith(["generate", "widget.json", ...crds, "--out", "out", ...flags], { cwd: folder }),
  );

  test("compiles, and its types mean what the schema says", async () => {
    writeFiles(folder, {
      "use.mts": `
        import { V1Widget, type V1WidgetSpecSecondInit, V1WidgetSpecSecondInner } from "./out/models/dist/9.example.com/v1.mjs";
        const second: V1WidgetSpecSecondInit = { at: "2024-05-01T12:00:00Z", inner: new V1WidgetSpecSecondInner() };
        const widget = new V1Widget({ spec: { second, init: { text: "" }, inherited: {}, defaulted: { name: "" }, grid: [[-1, null]] } });
        export const at: Date | undefined = widget.spec?.first?.at;
        // @ts-expect-error
        new V1Widget({ spec: { defaulted: {} } });
        export const colour: "red" | undefined = widget.spec?.colour;
        // @ts-expect-error
        new V1Widget({ spec: { grid: [[2]] } });`,
    });
    const declarations = readdirSync(dist, { recursive: true }).filter((path) =>
      path.endsWith(".d.mts"),
    );
    expect(await typeErrors(dist, [...declarations, join(folder, "use.mts")])).toBe("");
  });

  test("writes a repeated shape once, under each of its names", async () => {
    const { V1WidgetSpecFirst, V1WidgetSpecSecond } = await load("9.example.com/v1");
    expect(V1WidgetSpecSecond).toBe(V1WidgetSpecFirst);
    expect(
      readFileSync(join(dist, "9.example.com/v1.d.ts"), "utf8").match(/\bat\?: Date;/g),
    ).toHaveLength(1);
  });

  test("keeps fields that are named like an object's own members", async () => {
    const { V1Widget, decode, encode } = await load("index");
    const json =
      '{"spec":{"inherited":{"constructor":"a","toString":"b","__proto__":"c","toJSON":"d"}}}';
    expect(JSON.stringify(encode(decode(V1Widget, JSON.parse(json))))).toBe(json);
  });

  test("tells apart kinds of one name in its root module", async () => {
    const beacons = Object.entries(await load("index")).filter(
      ([, value]) => value.kind === "Beacon",
    );
    expect(new Set(beacons.map(([, Beacon]) => Beacon.group)).size).toBe(3);
    const { decodeObject } = await load("index");
    for (const [, Beacon] of beacons)
      expect(decodeObject({ ...new Beacon() })).toBeInstanceOf(Beacon);
  });

  test("imports our packages only when it is not standalone", () => {
    const code = readdirSync(dist, { recursive: true }).filter((path) => /\.m?[jt]s$/.test(path));
    const imports = code.some((path) =>
      /^(?! \*).*(from |require\(|import\()"@kindsmith\//m.test(
        readFileSync(join(dist, path), "utf8"),
      ),
    );
    expect(imports).toBe(flags.length === 0);
  });
});
