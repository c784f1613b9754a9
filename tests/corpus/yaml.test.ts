import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBlockYaml } from "../../packages/runtime/src/yaml/block-reader.js";
import { composeDocuments } from "../../packages/runtime/src/yaml/composer.js";
import { corpus, describeWithCorpus } from "../support/paths.js";

describeWithCorpus("the quick YAML reader", () => {
  test("takes nine in ten public files, and reads them as the full parser does", () => {
    const files = readdirSync(corpus, { recursive: true }).filter((name) => /\.ya?ml$/.test(name));
    const json = (documents) => JSON.stringify(documents.map(({ value }) => value));
    let taken = 0;
    for (const file of files) {
      const text = readFileSync(join(corpus, file), "utf8");
      const roots = readBlockYaml(text);
      if (!roots) continue;
      taken++;
      expect(json(roots) === json(composeDocuments(text)), file).toBe(true);
    }
    expect(taken / files.length).toBeGreaterThan(0.9);
  });
});
