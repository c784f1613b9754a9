import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@kindsmith/models";
import { validate } from "@kindsmith/models/validate";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
import { expect, test } from "vitest";
import { caseNames, cases, scratch } from "../../../tests/support/paths.js";
import { typeErrors } from "../../../tests/support/run.js";
import { loadSite } from "../src/build/load-site";
import { examplesOf, kubernetes } from "./support";

test.each(kubernetes.editions)(
  "the YAML and the model code of $title are valid",
  async (edition) => {
    const examples = examplesOf(edition);
    const creatable = edition.api.kinds.filter(({ resource }) =>
      resource?.verbs.includes("create"),
    );
    expect(examples.map(({ kind }) => kind)).toEqual(expect.arrayContaining(creatable));
    for (const { manifest, yaml, model } of examples) {
      const [, name, from, construction] = /^import { (\w+) } from "(.*?)";.*?= (new .*)/s.exec(
        model,
      );
      const Model = (await import(from))[name];
      const [{ value }] = parseYamlDocuments(yaml);
      expect(value).toEqual(manifest);
      expect(validate(Model, value), yaml).toEqual([]);
      const built = new Function(name, `return ${construction}`)(Model);
      expect(encode(Model, built)).toEqual(encode(Model, decode(Model, value)));
    }
  },
);

test("the examples of every minor compile", async () => {
  const snippets = kubernetes.editions
    .flatMap(examplesOf)
    .flatMap(({ model, pulumi }) => (pulumi ? [model, pulumi] : [model]));
  const files = Object.fromEntries(snippets.map((text, index) => [`${index}.mts`, text]));
  // The packages' own tests check their declarations.
  expect(await typeErrors(scratch(files), Object.keys(files), ["--skipLibCheck"])).toBe("");
});

test("the examples made from awkward CRDs are valid and compile", async () => {
  const work = scratch();
  const sources = caseNames.map((name) => join(cases, name, "crd.yaml"));
  const { all } = await loadSite({ sources, targets: ["models", "pulumi"] }, "/", work, {});
  const [edition] = all[0].editions;
  for (const { generate } of [edition.models, edition.pulumi]) await generate(false);
  const examples = examplesOf(edition);
  expect(examples.length).toBeGreaterThanOrEqual(caseNames.length);
  expect(examples.flatMap(({ yaml, problems }) => problems.map((p) => [p, yaml]))).toEqual([]);

  // A package's own name resolves from inside it.
  const files = examples.flatMap(({ model, pulumi }, index) => [
    [join(edition.models.root, `${index}.mts`), model],
    [join(edition.pulumi.root, `${index}.mts`), pulumi],
  ]);
  for (const [file, text] of files) writeFileSync(file, text);
  const paths = files.map(([file]) => file);
  expect(await typeErrors(work, paths, ["--skipLibCheck"])).toBe("");
});
