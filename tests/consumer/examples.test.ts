import { expect, test } from "vitest";
import { root } from "../support/paths.js";
import { typeErrors } from "../support/run.js";

test("the example controller compiles under strict, with no casts", async () => {
  const flags = ["--allowJs", "--checkJs", "--skipLibCheck"];
  expect(await typeErrors(root, ["examples/controller/quota-report.mjs"], flags)).toBe("");
});
