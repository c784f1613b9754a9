// The compiler and the validator judge what `impact` says of real upgrades, line by line.
import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { apiVersionOf, requiredOnInput } from "@kindsmith/core/model/query";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { loadApi } from "@kindsmith/core/sources/load";
import { validatorOf } from "@kindsmith/manifests/check-object";
import { readObjects } from "@kindsmith/manifests/library";
import ts from "typescript";
import { expect, test } from "vitest";
import { filesUnder } from "../support/files.js";
import { impact } from "../support/impact.js";
import { corpus, describeWithCorpus, scratch, writeFiles } from "../support/paths.js";
import { mustKindsmith } from "../support/run.js";

const memoized = (make, known = new Map()) => {
  return (key, ...rest) => known.get(key) ?? known.set(key, make(key, ...rest)).get(key);
};

const OPTIONS = {
  ...{ strict: true, skipLibCheck: true, types: [], lib: ["lib.es2022.d.ts"] },
  ...{ module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022 },
};
const host = ts.createCompilerHost(OPTIONS);
host.getSourceFile = memoized(host.getSourceFile);

/** The places of the compiler's errors, as `FILE:LINE`. */
function compileErrors(folder, files) {
  const paths = files.map((file) => join(folder, file));
  const program = ts.createProgram(paths, OPTIONS, host);
  return paths
    .flatMap((path) => program.getSemanticDiagnostics(program.getSourceFile(path)))
    .map(({ file, start }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      return `${relative(folder, file.fileName)}:${line + 1}`;
    });
}

/** An API, with a folder in which its packages are installed. */
const releaseOf = memoized(async (source) => {
  const [api, folder] = [await loadApi([source]), scratch()];
  const release = { api, folder, validate: await validatorOf(api) };
  if (/^1\.\d+$/.test(source)) {
    const [models, pulumi] = ["models", "pulumi-types"].map((it) => `@kindsmith/${it}/v${source}`);
    return { ...release, models, pulumi, client: "@kindsmith/models/client" };
  }
  await mustKindsmith(["generate", source, "--target", "models,pulumi", "--out", folder]);
  mkdirSync(join(folder, "node_modules"));
  for (const name of ["models", "pulumi"])
    symlinkSync(join(folder, name), join(folder, "node_modules", name));
  return { ...release, models: "models", pulumi: "pulumi", client: "models/client" };
});

const objectsUnder = memoized((folder) =>
  [".yaml", ".json"]
    .flatMap((extension) => filesUnder(folder, extension))
    .flatMap((file) => {
      try {
        return readObjects([file]);
      } catch {
        return [];
      }
    }),
);

/** Each custom object in every version of its kind, since most are written for the newest. */
function inEveryVersion(api, objects) {
  const all = objects.flatMap((object) =>
    api.kinds
      .filter(({ kind, resource }) => kind === object.kind && resource?.verbs.includes("create"))
      .filter(({ group }) => group === String(object.apiVersion).replace(/\/?[^/]*$/, ""))
      .filter((kind) => api.types[kind.type].custom || apiVersionOf(kind) === object.apiVersion)
      .map((kind) => [
        JSON.stringify({ ...object, apiVersion: apiVersionOf(kind), status: undefined }, null, 1),
        kind,
      ]),
  );
  return [...new Map(all)];
}

/** The object as a model, as a Pulumi resource and in a call of the client, after three imports. */
function programOf(release, { module, name, className }, json) {
  return `import { ${className} } from "${release.models}/${module}";
import { ${name} as Resource } from "${release.pulumi}/${module}";
import type { Client } from "${release.client}"; declare const client: Client;
new ${className}(${json});
new Resource("name", ${json});
client.resource(${className}, { namespace: "shop" } as never).create(${json});`;
}

let steps = 0;

/** Upgrades a manifest and a program of each object, and gives how many lines break. */
async function checkStep(old, next, examples) {
  const [before, after] = [await releaseOf(old), await releaseOf(next)];
  const objects = inEveryVersion(
    before.api,
    examples.flatMap((each) => objectsUnder(each)),
  );
  expect(objects.length).toBeGreaterThan(0);
  const source = `step-${steps++}`;
  const [programs, refusals, gone] = [[], [], new Set()];
  for (const [index, [json, kind]] of objects.entries()) {
    const [manifest, program] = ["json", "ts"].map((it) => `${source}/${index}.${it}`);
    const type = before.api.types[kind.type];
    writeFiles(before.folder, { [manifest]: json, [program]: programOf(before, type, json) });
    writeFiles(after.folder, { [program]: programOf(after, type, json) });
    programs.push(program);

    const { node } = parseDocuments(Buffer.from(json), manifest)[0];
    const errorsIn = ({ validate }) =>
      validate(kind, node.value).filter(({ severity }) => severity === "error");
    if (!after.api.types[kind.type]) {
      gone.add(manifest).add(program);
      refusals.push(`${manifest}:${node.origin.locate(["apiVersion"]).line}`);
      continue;
    }
    const known = new Set(errorsIn(before).map(({ path, code }) => `${path} ${code}`));
    const height = json.split("\n").length;
    for (const { path, code, steps: to } of errorsIn(after)) {
      if (known.has(`${path} ${code}`)) continue;
      const { line } = node.origin.locate(to);
      const inProgram = [0, 1, 2].map((copy) => `${program}:${3 + copy * height + line}`);
      refusals.push(`${manifest}:${line}`, ...inProgram);
    }
  }
  const fileOf = (place) => place.replace(/:\d+$/, "");
  const errors = compileErrors(after.folder, programs);
  const known = new Set(compileErrors(before.folder, [...new Set(errors.map(fileOf))]));
  const broken = new Set([...refusals, ...errors.filter((place) => !known.has(place))]);

  const { findings } = await impact(before.folder, [old, next, source]);
  const told = new Map(
    findings
      .filter(({ verdict }) => verdict === "breaks")
      .map(({ file, line, path, message }) => [`${file}:${line}`, `${path}: ${message}`]),
  );
  expect(
    [...broken].filter((place) => !told.has(place)),
    "not reported",
  ).toEqual([]);
  // Where a version is gone, the report goes on to what differs in the next one.
  const isWrong = ([place]) => !broken.has(place) && !gone.has(fileOf(place));
  expect([...told].filter(isWrong), "said to break").toEqual([]);
  return broken.size;
}

describeWithCorpus("impact reports just the lines that are newly refused or do not compile", () => {
  const check = (project, old, next) =>
    checkStep(join(corpus, "history", project, old), join(corpus, "history", project, next), [
      join(corpus, "examples", project),
    ]);

  test.each([
    ["cert-manager", "v1.19.0", "v1.20.3"],
    ["cert-manager", "v1.20.3", "v1.21.0"],
    ["flux-source-controller", "v1.2.0", "v1.8.0"],
    ["gateway-api", "v1.0.0", "v1.2.1"],
    ["gateway-api", "v1.2.1", "v1.4.1"],
    ["gateway-api", "v1.4.1", "v1.6.1"],
  ])("%s from %s to %s", check);

  // The examples are written for the newest release, so the way back breaks the most.
  test("gateway-api, backwards", async () => {
    expect(await check("gateway-api", "v1.6.1", "v1.0.0")).toBeGreaterThan(0);
  });

  test("Kubernetes from 1.30 to 1.37", async () => {
    const examples = ["manifests", "roundtrip/1.30"].map((each) => join(corpus, each));
    expect(await checkStep("1.30", "1.37", examples)).toBeGreaterThan(0);
  });
});

test("impact reports each use of a built-in type that stops compiling from 1.30 to 1.37", async () => {
  const [before, after] = [await releaseOf("1.30"), await releaseOf("1.37")];
  const kept = Object.values(before.api.types).filter(({ id }) => after.api.types[id]);
  const usesOf = ({ className, module, fields }, index, { models }) => {
    const least = fields.filter(requiredOnInput).map(({ name }) => `"${name}": any`);
    const [Class, value] = [`Class${index}`, `value${index}`];
    return [
      `import { ${className} as ${Class} } from "${models}/${module}";`,
      `const ${value} = new ${Class}({ ${least} });`,
      ...fields.map(({ name }) => `${value}["${name}"] satisfies {};`),
      ...fields.map(({ name }) => `${value}["${name}"];`),
      ...fields
        .filter(({ shape }) => shape.type === "string" && !shape.enum)
        .map(
          ({ name }) =>
            `new ${Class}({ ${least}${least.length ? "," : ""} ...{}, "${name}": text });`,
        ),
    ];
  };
  const lines = (release) => [
    "declare const any: any, text: string;",
    ...kept.flatMap((type, index) => usesOf(type, index, release)),
  ];
  for (const release of [before, after])
    writeFiles(release.folder, { "uses.ts": lines(release).join("\n") });
  const known = new Set(compileErrors(before.folder, ["uses.ts"]));
  const errors = compileErrors(after.folder, ["uses.ts"]).filter((place) => !known.has(place));
  expect(errors.length).toBeGreaterThan(20);

  const { findings } = await impact(before.folder, ["1.30", "1.37", "uses.ts"]);
  const placeOf = ({ file, line }) => `${file}:${line}`;
  const told = new Set(findings.map(placeOf));
  const textOf = (place) => lines(before)[place.split(":")[1] - 1];
  expect(errors.filter((place) => !told.has(place)).map(textOf)).toEqual([]);
  const certain = findings.filter(({ verdict }) => verdict === "breaks").map(placeOf);
  expect(
    certain.filter((place) => !errors.includes(place) && !known.has(place)).map(textOf),
  ).toEqual([]);
});
