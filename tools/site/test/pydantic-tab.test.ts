import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { exampleSource } from "../src/content/examples/example";
import { documentedKinds } from "../src/content/kinds/catalog";

test.each([
  ["go", "acme"],
  ["python", "acme_pydantic"],
])("beside %s, pydantic's tab imports %s, also in the editor", async (other, name) => {
  const targets = ["pydantic", other];
  const config = { version: 1, name: "acme", sources: ["./lamp.json"], targets };
  const folder = scratch({
    "lamp.json": JSON.stringify(sampleCrd("Lamp", "acme.io")),
    "kindsmith.config.json": JSON.stringify(config),
  });
  const { all } = await loadSite(
    { config: join(folder, "kindsmith.config.json") },
    "/",
    folder,
    {},
  );
  const [edition] = all[0].editions;
  expect(edition.packagesOf("acme.io")[0].options).toEqual({ "pydantic-package": name });
  const { programs } = exampleSource(edition, documentedKinds(edition)[0], []);
  expect(programs.find(({ label }) => label === "pydantic").code).toMatch(
    RegExp(`^from ${name}.acme_io.v1 import Lamp.*\nlamp = Lamp\\(\n +metadata=ObjectMeta`, "s"),
  );
});
