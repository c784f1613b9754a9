// The packed models and a generated package, in a project that has the real Jest and cdk8s.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { sampleCrd, text } from "../support/crds.js";
import { blocksOf } from "../support/manual.js";
import { root } from "../support/paths.js";
import { generateTarget, typeErrors } from "../support/run.js";
import { home, pack, UserShell } from "../support/user-shell.js";

const TOOLS = "jest@30.5.2 cdk8s@2.70.106 constructs@10.8.1";
const rules = [{ rule: "self.matches('^a') && bytes(self) != b'ab'" }];
const FIELDS = {
  name: { ...text, maxLength: 9, "x-kubernetes-validations": rules },
  since: { ...text, format: "date-time" },
};
const user = new UserShell("project", {
  "package.json": "{}",
  "crd.json": JSON.stringify(sampleCrd("Lamp", "acme.io", FIELDS)),
});

beforeAll(async () => {
  const ours = await pack(join(home, "tarballs"), "models", "runtime", "validate");
  const args = [join(user.cwd, "crd.json"), "--name", "@acme/apis"];
  const generated = await generateTarget("models", args, join(home, "generated"));
  const flags = "--ignore-scripts --prefer-offline --install-links";
  await user.must(`npm install ${flags} ${TOOLS} ${[...ours, generated].join(" ")}`);
});

const UNDER_JEST = `const { decode, encode, toPlain } = require("@acme/apis");
const { V1Lamp } = require("@acme/apis/acme.io/v1");
const { validate } = require("@acme/apis/validate");
const { V1Lease } = require("@kindsmith/models/v1.34");
const metadata = { name: "a" };

describe.each(["@acme/apis", "@kindsmith/models"])("%s", (name) => {
  test.each(["client", "client-node", "quantity", "validate", "yaml"])("%s loads", (path) => {
    expect(Object.keys(require(name + "/" + path))).not.toEqual([]);
  });
});

test("CEL rules and patterns run", () => {
  const pathsOf = (name) => validate(V1Lamp, { metadata, spec: { name } }).map(({ path }) => path);
  expect(["a", "b", "ab"].map(pathsOf)).toEqual([[], ["spec.name"], ["spec.name"]]);
});

test("what was made outside the sandbox is taken as what was made inside", () => {
  const outside = structuredClone({ metadata, spec: { renewTime: new Date(0) } });
  expect(outside.spec.renewTime).not.toBeInstanceOf(Date);
  const spec = { renewTime: "1970-01-01T00:00:00.000000Z" };
  expect(validate(V1Lease, outside)).toEqual([]);
  expect(validate(V1Lamp, { metadata, spec: { since: outside.spec.renewTime } })).toEqual([]);
  expect(encode(V1Lease, outside).spec).toEqual(spec);
  expect(toPlain(new V1Lease(outside)).spec).toStrictEqual(spec);
  expect(decode(V1Lease, structuredClone({ spec })).spec.renewTime).toEqual(new Date(0));
});

test("a fake clock's date is a time", () => {
  jest.useFakeTimers({ now: 0 });
  const lamp = new V1Lamp({ metadata, spec: { since: new Date() } });
  expect(validate(V1Lamp, lamp)).toEqual([]);
  expect(encode(V1Lamp, lamp).spec).toEqual({ since: "1970-01-01T00:00:00.000Z" });
});
`;

test("Jest runs CommonJS tests of models with its default settings", async () => {
  user.write({ "models.test.js": UNDER_JEST });
  const cache = join(home, "jest");
  const { stderr } = await user.run(`node_modules/.bin/jest --cacheDirectory "${cache}"`);
  expect(stderr).toMatch(/^Tests: +13 passed, 13 total/m);
});

test("cdk8s writes the manual's model, and a custom resource", async () => {
  const { body } = blocksOf("docs/models.md").find(({ title }) => title === "chart.ts");
  const lamp = `import { V1Lamp } from "@acme/apis/acme.io/v1";
    const lamp = new V1Lamp({ spec: { name: "a", since: new Date(0) } });
    new ApiObject(new Chart(app, "lamps"), "desk", toPlain(lamp));
    app.synth();`;
  user.write({ "chart.ts": body + lamp });
  const flags = ["--noEmit", "false", "--typeRoots", join(root, "node_modules/@types")];
  expect(await typeErrors(user.cwd, ["chart.ts"], ["--skipLibCheck", ...flags])).toBe("");
  await user.must("node chart.js");
  expect(parse(user.read("dist/shop.k8s.yaml"))).toEqual({
    apiVersion: "coordination.k8s.io/v1",
    kind: "Lease",
    metadata: { name: "web" },
    spec: { renewTime: "1970-01-01T00:00:00.000000Z" },
  });
  expect(parse(user.read("dist/lamps.k8s.yaml"))).toEqual({
    apiVersion: "acme.io/v1",
    kind: "Lamp",
    metadata: { name: expect.stringMatching(/^lamps-desk-/) },
    spec: { name: "a", since: "1970-01-01T00:00:00.000Z" },
  });
});
