import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { embeddedApi, loadApi } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { filesUnder } from "../support/files.js";
import { compileSchema } from "../support/json-schema.js";
import { corpus, describeWithCorpus, root, writeFiles } from "../support/paths.js";
import { IMPORT_ALL, pyright, roundTrips, typedDictCount } from "../support/python.js";
import { restTypeCheck } from "../support/rest.js";
import { generateTarget, mustRun, typeErrors } from "../support/run.js";

const crds = join(corpus, "crds");
const builtIn = join(root, "packages/json-schema/dist");

function verdicts() {
  return filesUnder(join(corpus, "verdicts"), ".jsonl").flatMap((file) =>
    readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}

describeWithCorpus("the corpus CRDs", () => {
  test("Ajv compiles every schema, and refuses nothing that the server accepted", async () => {
    const custom = join(await generateTarget("json-schema", [crds]), "dist");
    const compiled = new Map(
      [...filesUnder(builtIn, ".json"), ...filesUnder(custom, ".json")].map((file) => {
        const validate = compileSchema(file);
        return [file, file.startsWith(custom) || file.includes("v1.34") ? validate : undefined];
      }),
    );
    const folders = [join(builtIn, "v1.34"), custom];
    const judged = verdicts().map((verdict) => {
      const { apiVersion } = verdict.object;
      const module = apiVersion === "v1" ? "core/v1" : apiVersion;
      const passes = (name) =>
        folders.every((folder) => compiled.get(join(folder, name))?.(verdict.object) ?? true);
      return { ...verdict, all: passes("all.json"), own: passes(`${module}.json`) };
    });
    const wronged = judged.filter(({ accepted, all, own }) => accepted && !(all && own));
    expect(wronged.map(({ source, edit }) => `${basename(source)}: ${edit}`)).toEqual([]);

    const refused = judged.filter(({ accepted }) => !accepted);
    const unknownKeys = refused.filter(({ message }) => message.includes("unknown field"));
    expect(unknownKeys.length).toBeGreaterThan(600);
    expect(unknownKeys.filter(({ all }) => all).map(({ message }) => message)).toEqual([]);
    expect(refused.filter(({ all }) => !all).length / refused.length).toBeGreaterThan(0.6);
  });

  test("the REST types compile, and take the examples that the server accepted", async () => {
    const folder = await generateTarget("rest", [crds]);
    const api = await loadApi([crds]);
    const examples = verdicts()
      .filter(({ accepted, edit }) => accepted && edit === "none")
      .map(({ object }) => object)
      .filter(({ apiVersion, kind }) => api.types[`${apiVersion}/${kind}`]);
    const lines = examples.map((object) => restTypeCheck(api, object));
    writeFiles(folder, { "examples.ts": lines.join("") });
    expect(examples.length).toBeGreaterThan(300);
    expect(await typeErrors(folder, ["examples.ts", ...filesUnder(folder, ".d.ts")])).toBe("");
  });

  test("the Python package imports, and pyright accepts it in strict mode", async () => {
    const cwd = join(await generateTarget("python", [crds, "--name", "corpus"]), "dist");
    const api = await loadApi([crds]);
    const { stdout } = await mustRun("python3", ["-W", "error", "-c", IMPORT_ALL, "corpus"], {
      cwd,
    });
    expect(Number(stdout)).toBe(typedDictCount(api));
    const settings = { typeCheckingMode: "strict", pythonVersion: "3.11" };
    writeFiles(cwd, { "pyrightconfig.json": JSON.stringify(settings) });
    expect(await pyright(cwd)).toEqual({ problems: [], files: filesUnder(cwd, ".py").length });
  });

  test("every object that a server accepted round-trips through pydantic", async () => {
    const folder = await generateTarget("pydantic", [crds, "1.34", "--name", "corpus"]);
    const editions = [
      { prefix: "", api: await loadApi([crds]) },
      { prefix: "v1.34", api: embeddedApi("1.34") },
    ];
    const isKnown = ({ apiVersion, kind }) =>
      editions.some(({ api }) => api.types[`${apiVersion.replace(/^v1$/, "core/v1")}/${kind}`]);
    // A sample of the refused ones stands for stored objects that no longer pass.
    const all = verdicts().filter(
      ({ accepted, object }, index) => accepted || (index % 5 === 0 && isKnown(object)),
    );
    const objects = all.map(({ object }) => object);
    const results = await roundTrips(join(folder, "dist"), "corpus", editions, objects);
    const judged = all.map((verdict, index) => ({ ...verdict, result: results[index] }));
    const isWronged = ({ accepted, result }) =>
      result !== "same" && (accepted || !result.startsWith("refused"));
    expect(judged.filter(({ accepted }) => accepted).length).toBeGreaterThan(2000);
    expect(
      judged.filter(isWronged).map(({ source, edit, result }) => `${source}: ${edit}: ${result}`),
    ).toEqual([]);
  });
});
