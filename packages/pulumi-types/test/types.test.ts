import { readdirSync } from "node:fs";
import { join } from "node:path";
import { embeddedMinors } from "@kindsmith/codegen";
import ts from "typescript";
import { expect, test } from "vitest";
import { root, scratch } from "../../../tests/support/paths.js";
import { typeErrors } from "../../../tests/support/run.js";

const folder = join(import.meta.dirname, "types");
const programs = [...readdirSync(folder), join(root, "examples/pulumi/index.ts")];

test("the type tests and the example hold under CommonJS with moduleResolution node", async () => {
  const flags = ["--module", "commonjs", "--moduleResolution", "node", "--skipLibCheck"];
  expect(await typeErrors(folder, programs, flags)).toBe("");
});

test("every minor's declarations compile from an ES module, without skipLibCheck", async () => {
  const lines = embeddedMinors().map(
    (minor, i) =>
      `export { apps as a${i}, types as t${i} } from "@kindsmith/pulumi-types/v${minor}";`,
  );
  expect(await typeErrors(scratch({ "all.mts": lines.join("\n") }), ["all.mts"])).toBe("");
});

test("one Deployment adds under a fifth of the official SDK's declarations", () => {
  const sizeOf = (specifier) => {
    const file = join(scratch({ "a.ts": `import "${specifier}";` }), "a.ts");
    const options = { module: ts.ModuleKind.NodeNext, types: [], noLib: true };
    const files = ts.createProgram([file], options).getSourceFiles();
    const added = files.filter(({ fileName }) =>
      /(pulumi-types|@pulumi\/kubernetes)\//.test(fileName),
    );
    const text = added.map((each) => each.text).join("");
    return { lines: text.split("\n").length, characters: text.length };
  };
  const ours = sizeOf("@kindsmith/pulumi-types/v1.34/apps/v1");
  const official = sizeOf("@pulumi/kubernetes");
  expect(ours.lines).toBeGreaterThan(1000);
  expect(ours.lines).toBeLessThan(official.lines / 5);
  expect(ours.characters).toBeLessThan(official.characters / 5);
});
