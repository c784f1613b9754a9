import { join } from "node:path";
import { expect, test } from "vitest";
import { bundle } from "../support/bundle.js";
import { root } from "../support/paths.js";
import { useSite } from "./support.js";

// Any page will do: the program brings all that it needs.
const site = useSite(join(root, "packages/docs/build"));

test("the models, the validator and the helpers run in a browser", async () => {
  const content = await bundle(`
    import { Quantity } from "@kindsmith/models/quantity";
    import { decodeObject, V1Lease } from "@kindsmith/models/v1.34";
    import { validate } from "@kindsmith/models/validate";
    import { parseYaml } from "@kindsmith/models/yaml";
    const text = "{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: A}, spec: {renewTime: 2024-05-01T12:00:05.123456Z}}";
    const lease = decodeObject(parseYaml(text)[0]);
    globalThis.result = [
      JSON.stringify(lease.spec),
      validate(V1Lease, lease).map((problem) => problem.path),
      String(Quantity.sum(["512Mi", "1.5Gi"])),
    ];`);
  const page = await site.open("");
  await page.addScriptTag({ content });
  expect(await page.evaluate("result")).toEqual([
    '{"renewTime":"2024-05-01T12:00:05.123456Z"}',
    ["metadata.name"],
    "2Gi",
  ]);
});
