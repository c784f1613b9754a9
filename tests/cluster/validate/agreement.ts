import { kindsmith } from "../../support/run.js";

/** The command's results for the given objects, in their order. */
export async function resultsOf(objects, args = []) {
  const input = objects.map((object) => `---\n${JSON.stringify(object)}\n`).join("");
  const { stdout, stderr } = await kindsmith(["validate", "-", "--format", "json", ...args], {
    input,
  });
  if (stderr) throw new Error(stderr);
  const { resources } = JSON.parse(stdout);
  if (resources.length !== objects.length) throw new Error("not every object has a result");
  return resources;
}

/** Compares the command with verdicts, each of which has `object`, `accepted` and `edit`. */
export async function agreementOn(rows, args) {
  const results = await resultsOf(
    rows.map(({ object }) => object),
    args,
  );
  const [missed, falseAlarms, notChecked] = [[], [], []];
  rows.forEach(({ object, edit, accepted, message }, index) => {
    const { status, problems } = results[index];
    const label = `${object.kind}, ${edit}`;
    if (accepted && status !== "valid") falseAlarms.push(`${label}: ${JSON.stringify(problems)}`);
    if (!accepted && status === "valid") missed.push(`${label}: ${message}`);
    const skipped = problems.find(({ code }) => code === "not-checked");
    if (skipped && status === "valid") notChecked.push(`${label}: ${skipped.message}`);
  });
  const refused = rows.filter(({ accepted }) => !accepted).length;
  return { refused, caught: 1 - missed.length / refused, missed, falseAlarms, notChecked };
}
