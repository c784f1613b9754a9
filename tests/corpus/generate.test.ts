import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { documentsAt, filesUnder } from "../support/files.js";
import {
  allCrdPaths,
  caseNames,
  cases,
  corpus,
  describeWithCorpus,
  scratch,
  writeFiles,
} from "../support/paths.js";
import { mustKindsmith, typeErrors } from "../support/run.js";

const require = createRequire(import.meta.url);
const generate = (out, ...apis) =>
  mustKindsmith(["generate", ...apis, "--target", "models,pulumi", "--out", out]);
const identifier = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("-", "_");
const classNameOf = ({ apiVersion, kind }) =>
  identifier(apiVersion.split("/")[1]) + identifier(kind);

describeWithCorpus("packages of all the corpus's CRDs and all cases", () => {
  const out = scratch();
  const valid = caseNames.flatMap((name) => documentsAt(join(cases, name, "valid.yaml")));
  const served = new Map();
  beforeAll(async () => {
    await generate(out, ...allCrdPaths);
    for (const { spec } of allCrdPaths.flatMap(documentsAt)) {
      for (const { name } of spec.versions.filter((version) => version.served)) {
        const gvk = { apiVersion: `${spec.group}/${name}`, kind: spec.names.kind };
        served.set(`${gvk.apiVersion}/${gvk.kind}`, gvk);
      }
    }
  });
  const modelOf = (gvk) =>
    require(join(out, "models/dist", `${gvk.apiVersion}.js`))[classNameOf(gvk)];

  test("load, with a model and two Pulumi classes for every served version", async () => {
    for (const file of filesUnder(out, ".js")) require(file);
    for (const file of filesUnder(out, ".mjs")) await import(pathToFileURL(file).href);
    expect(served.size).toBeGreaterThan(122);
    for (const gvk of served.values()) {
      expect(new (modelOf(gvk))()).toMatchObject(gvk);
      const resources = require(join(out, "pulumi/dist", `${gvk.apiVersion}.js`));
      for (const name of [gvk.kind, `${gvk.kind}Patch`]) {
        expect(resources[identifier(name)].__pulumiType).toBe(
          `kubernetes:${gvk.apiVersion}:${name}`,
        );
      }
    }
  });

  test("round-trip every example of their kinds exactly", () => {
    const { decode, encode } = require(join(out, "models"));
    const examples = [...documentsAt(join(corpus, "examples")), ...valid].filter((object) =>
      served.has(`${object.apiVersion}/${object.kind}`),
    );
    expect(examples.length).toBeGreaterThan(300);
    for (const example of examples) {
      const Model = modelOf(example);
      const sent = JSON.stringify(encode(Model, decode(Model, structuredClone(example))));
      expect(JSON.parse(sent)).toEqual(example);
    }
  });

  /** Code that gives each object to its model's and its resource's constructor. */
  const usesOf = (objects) =>
    objects
      .map(
        (object, index) => `import * as m${index} from "./models/dist/${object.apiVersion}.js";
import * as p${index} from "./pulumi/dist/${object.apiVersion}.js";
new m${index}.${classNameOf(object)}(${JSON.stringify(object)});
new p${index}.${identifier(object.kind)}("a", ${JSON.stringify(object)});
// @ts-expect-error
new m${index}.${classNameOf(object)}(${JSON.stringify({ ...object, metadata: { name: 1 } })});`,
      )
      .join("\n");

  test("compile under strict, and take the cases' valid objects as constructors' arguments", async () => {
    writeFiles(out, { "uses.mts": usesOf(valid) });
    const files = ["uses.mts", ...filesUnder(out, ".d.ts"), ...filesUnder(out, ".d.mts")];
    expect(await typeErrors(out, files)).toBe("");
  });

  test("have the same bytes whatever the order of the input", async () => {
    const projects = readdirSync(allCrdPaths[0]).map((name) => join(allCrdPaths[0], name));
    const reversed = [...projects, ...allCrdPaths.slice(1)].reverse();
    expect((await generate(out, ...reversed, "--check")).stdout).toContain("is up to date");
  });
});

describeWithCorpus("packages of a newer Kubernetes' OpenAPI document", () => {
  test("compile under strict and load", async () => {
    const out = scratch();
    await generate(out, join(corpus, "upstream/1.36/swagger.json"));
    expect(await typeErrors(out, filesUnder(out, ".d.ts"))).toBe("");
    for (const file of filesUnder(out, ".js")) require(file);
    expect(new (require(join(out, "models")).V1Pod)()).toMatchObject({
      apiVersion: "v1",
      kind: "Pod",
    });
    const { MutatingAdmissionPolicy } = require(
      join(out, "pulumi/dist/admissionregistration.k8s.io/v1.js"),
    );
    expect(MutatingAdmissionPolicy.__pulumiType).toBe(
      "kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicy",
    );
  });
});
