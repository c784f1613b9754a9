import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { diffApis, loadApi } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { useApiServer } from "../support/apiserver.js";
import { unconfirmed } from "../support/confirm-examples.js";
import { corpus, describeWithCorpus } from "../support/paths.js";

const inOrder = (folder) =>
  readdirSync(folder)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => join(folder, name));

const crdsIn = (folder) =>
  inOrder(folder)
    .flatMap((file) => parseAllDocuments(readFileSync(file, "utf8")))
    .map((document) => document.toJS())
    .filter((object) => object?.kind === "CustomResourceDefinition");

describeWithCorpus("the examples between real releases", () => {
  const server = useApiServer("1.34");

  test("are there for each change that can refuse an object, and a server confirms them", async () => {
    let confirmed = 0;
    for (const releases of inOrder(join(corpus, "history")).map(inOrder)) {
      for (const [at, next] of releases.slice(1).entries()) {
        const sides = [releases[at], next];
        const { changes } = diffApis(await loadApi([sides[0]]), await loadApi([sides[1]]));
        const harmful = changes.filter(
          ({ breaks, change }) => breaks.includes("writers") && !change.startsWith("default-"),
        );
        expect(harmful.filter(({ example }) => !example)).toEqual([]);
        expect(await unconfirmed(server, ...sides.map(crdsIn), harmful)).toEqual([]);
        confirmed += harmful.length;
      }
    }
    expect(confirmed).toBeGreaterThan(20);
  });
});
