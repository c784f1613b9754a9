// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { join } from "node:path";
import { substitute } from "@kindsmith/manifests/values/variables";
import fc from "fast-check";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { mustRun } from "../support/run.js";
import { jsonLines } from "../support/yaml-agreement.js";

const values = { A: "ab.cd/Ab", EMPTY: "", N: "2" };
const oneOf = (text) => fc.constantFrom("", ...text.split(" "));
const some = (part, maxLength) => fc.array(part, { maxLength }).map((parts) => parts.join(""));
const { text } = fc.letrec((tie) => ({
  text: some(fc.oneof(oneOf("a b A . * ? / : 1 -3 $ $$ } \\ [a-c] ${"), tie("variable")), 3),
  variable: fc
    .tuple(
      oneOf("A A A A EMPTY N UNSET #A a.b A[@]"),
      oneOf(":- := :+ :? = - : , ,, ^ ^^ / // /# /% # ## % %%"),
      some(fc.oneof({ maxDepth: 2 }, oneOf("a ab b / : 1 -3 * .* ? Ab"), tie("text")), 3),
    )
    .map((parts) => `\${${parts.join("")}}`),
}));

describeWithPrograms(["go"], "Flux's own library", () => {
  test("substitutes and refuses as we do", async () => {
    const texts = [...new Set(fc.sample(text, { seed: 1, numRuns: 60_000 }))];
    const input = texts.map((text) => JSON.stringify({ text, values })).join("\n");
    const cwd = join(root, "tests/support/flux-envsubst");
    const theirs = jsonLines((await mustRun("go", ["run", "."], { cwd, input })).stdout);
    const variables = { values: new Map(Object.entries(values)), others: "none" };
    const rows = texts
      .map((text, at) => ({ text, ours: substitute(text, variables).text, theirs: theirs[at] }))
      .filter(({ theirs }) => !theirs.crashed);
    const refused = rows.filter(({ theirs }) => theirs.refused).length;
    expect(Math.min(refused, rows.length - refused)).toBeGreaterThan(2000);
    expect(rows.filter(({ ours, theirs }) => ours !== theirs.text).slice(0, 20)).toEqual([]);
  });
});
