// The `crds` subpath of Pulumi and models packages. tests/engine deploys it.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { crdFolder, sampleCrd } from "../../../tests/support/crds.js";
import { documentsAt, filesUnder } from "../../../tests/support/files.js";
import { caseNames, cases, root, scratch, writeFiles } from "../../../tests/support/paths.js";
import { generatePulumi, pulumi, record } from "../../../tests/support/pulumi.js";
import { mustKindsmith, mustRun, typeErrors } from "../../../tests/support/run.js";
import { surfaceOf } from "../../../tests/support/surfaces.js";
import { compareSurfaces } from "../src/surface/compare.js";

async function generate(sources, flags = []) {
  const out = scratch();
  const naming = ["--target", "models,pulumi", "--name", "@acme/apis", "--out", out];
  const { stdout } = await mustKindsmith(["generate", ...sources, ...naming, ...flags]);
  const crds = () => createRequire(join(out, "models/package.json"))("@acme/apis/crds").crds;
  return { out, stdout, crds };
}

const namesOf = (crds) => crds.map(({ metadata }) => metadata.name);
const bolt = sampleCrd("Bolt", "acme.io");
const nut = sampleCrd("Nut", "other.io");

test("a models package has its CRDs as data, for import and require, and for its client", async () => {
  const files = caseNames.map((name) => join(cases, name, "crd.yaml"));
  const given = files.flatMap(documentsAt);
  const { out, stdout, crds } = await generate(files);
  expect(stdout).not.toContain("crds");
  expect(namesOf(crds())).toEqual(namesOf(given).sort());
  expect(crds()).toEqual(expect.arrayContaining(given));

  const cwd = join(out, "models");
  writeFiles(cwd, {
    "print.mjs": 'import { crds } from "@acme/apis/crds"; console.log(JSON.stringify(crds));',
    "install.mts": `import type { createClient } from "@acme/apis/client";
      import { crds } from "@acme/apis/crds";
      import { V1CustomResourceDefinition } from "@kindsmith/models/v1.34/apiextensions.k8s.io/v1";
      declare const client: ReturnType<typeof createClient>;
      for (const crd of crds) await client.resource(V1CustomResourceDefinition).apply(crd);`,
  });
  const printed = await mustRun(process.execPath, ["print.mjs"], { cwd });
  expect(JSON.parse(printed.stdout)).toEqual(crds());
  writeFiles(out, {
    "pulumi/subset.mts": `import { Crds } from "@acme/apis-pulumi/crds";
      new Crds("a", { include: ["lanterns.nulls.example.com"] }, { retainOnDelete: false });
      // @ts-expect-error
      new Crds("a", { include: ["lantern"] });`,
  });
  const programs = ["models/install.mts", "pulumi/subset.mts"];
  expect(await typeErrors(out, programs, ["--skipLibCheck"])).toBe("");

  const users = ["models", "pulumi"]
    .flatMap((target) => filesUnder(join(out, target, "dist"), "js"))
    .filter((file) => readFileSync(file, "utf8").match(/\/_?crds[./]/));
  expect(users.length).toBeGreaterThan(0);
  expect(users.filter((file) => !/\/dist\/crds[./]/.test(file))).toEqual([]);
});

test("text in any script comes through whole, from files that hold only ASCII", async () => {
  const annotations = {
    note: "caf\u00e9 \u2019 \u65e5\u672c \u{1f680} \u2028 \u202e \\u00e9",
    code: '`\u0024{a}` },"b },',
  };
  const { out, crds } = await generate([
    crdFolder({ ...bolt, metadata: { ...bolt.metadata, annotations } }),
  ]);
  expect(crds()[0].metadata.annotations).toEqual(annotations);
  for (const folder of ["models/dist/crds", "pulumi/dist/_crds"]) {
    expect(readFileSync(join(out, folder, `${bolt.spec.group}.js`), "utf8")).toMatch(/^[\n -~]+$/);
  }
});

test("an export from a cluster loses what the server and the installer added", async () => {
  const service = { name: "hook", namespace: "acme" };
  const conversion = (clientConfig) => ({ strategy: "Webhook", webhook: { clientConfig } });
  const exported = {
    ...bolt,
    metadata: {
      ...bolt.metadata,
      uid: "1",
      resourceVersion: "2",
      labels: { "app.kubernetes.io/managed-by": "Helm" },
      annotations: { "kubectl.kubernetes.io/last-applied-configuration": "{}", ours: "kept" },
    },
    spec: { ...bolt.spec, conversion: conversion({ service, caBundle: "AA==" }) },
    status: { storedVersions: ["v1"] },
  };
  const { crds } = await generate([crdFolder({ kind: "List", items: [exported] })]);
  expect(crds()).toEqual([
    {
      ...bolt,
      metadata: { ...bolt.metadata, annotations: { ours: "kept" } },
      spec: { ...bolt.spec, conversion: conversion({ service }) },
    },
  ]);
});

test("only the chosen groups are carried, once each, and no Kustomize patch", async () => {
  const labelled = { ...bolt, metadata: { ...bolt.metadata, labels: { a: "b" } } };
  const patch = { ...bolt, spec: { conversion: { strategy: "None" } } };
  const { crds } = await generate([crdFolder(bolt, nut, labelled, patch)], ["--group", "acme.io"]);
  expect(crds()).toEqual([labelled]);
});

describe("a source with no whole CRDs", () => {
  test("gives no subpath, and generate says why", async () => {
    const { out, stdout } = await generate([join(root, "tests/golden/inputs/leases.json.gz")]);
    expect(stdout).toMatch(/@acme\/apis-pulumi has no crds subpath, because an? \w+.* holds no/);
    for (const target of ["models", "pulumi"]) {
      expect(existsSync(join(out, target, "dist/crds.js"))).toBe(false);
    }
  });

  test("beside whole CRDs is left out, and generate says why", async () => {
    const xrd = {
      apiVersion: "apiextensions.crossplane.io/v2",
      kind: "CompositeResourceDefinition",
      spec: nut.spec,
    };
    const { stdout, crds } = await generate([crdFolder(bolt, xrd)]);
    expect(stdout).toContain("@acme/apis/crds leaves out some kinds, because Crossplane itself");
    expect(crds()).toEqual([bolt]);
  });
});

test("Crds keeps the names that stacks store, and refuses a CRD that it lacks", async () => {
  const { Crds } = (await generatePulumi([crdFolder(bolt, nut)])).load("crds");
  const requests = await record(pulumi, () => {
    expect(() => new Crds("a", { include: ["bolts"] })).toThrow(
      'Unknown CRD "bolts" in Crds "a". The package has bolts.acme.io, nuts.other.io.',
    );
    expect(new Crds("b", { include: ["nuts.other.io"] }).definitions).toHaveLength(1);
  });
  expect(requests).toMatchObject([
    { type: "kindsmith:index:Crds", name: "b" },
    {
      type: "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition",
      name: "b-nuts.other.io",
      retainondelete: true,
      version: "4.34.2",
      inputs: nut,
    },
  ]);
});

test("one more CRD breaks no user of either subpath", async () => {
  const [before, after] = await Promise.all(
    [[bolt], [bolt, nut]].map((crds) => generate([crdFolder(...crds)])),
  );
  const changes = (target) => {
    const surfaces = [before, after].map(({ out }) => {
      const folder = join(out, target);
      const files = filesUnder(folder).filter((file) => /(package\.json|crds\.[\w.]+)$/.test(file));
      const entries = files.map((file) => [relative(folder, file), readFileSync(file, "utf8")]);
      return surfaceOf(Object.fromEntries(entries));
    });
    return compareSurfaces(...surfaces);
  };
  expect(changes("models")).toEqual([]);
  expect(changes("pulumi").map(({ breaking }) => breaking)).toEqual([false]);
});
