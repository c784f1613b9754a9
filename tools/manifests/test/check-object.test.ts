import { expect, test } from "vitest";
import { bundle } from "../../../tests/support/bundle.js";

test("the code that judges one object needs nothing of Node", async () => {
  const script = await bundle('export { validatorOf } from "@kindsmith/manifests/check-object";', {
    format: "esm",
  });
  expect(script).toContain("removed-reference");
});
