import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { embeddedApi, embeddedMinors } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { root, scratch } from "../../../tests/support/paths.js";
import { typeErrors } from "../../../tests/support/run.js";

const dist = join(root, "packages/models/dist");
const fixture = (name) => join(import.meta.dirname, "fixtures", name);

test("all declarations compile, and so does a consumer with its expected errors", async () => {
  const declarations = readdirSync(dist, { recursive: true }).filter((path) =>
    /\.d\.m?ts$/.test(path),
  );
  expect(await typeErrors(dist, [...declarations, fixture("consumer.mts")])).toBe("");
});

test("every class of every minor passes where client-node wants its own", async () => {
  const theirs = await import("@kubernetes/client-node/dist/gen/models/all.js");
  const lines = ['import type * as client from "@kubernetes/client-node";'];
  for (const [n, minor] of embeddedMinors().entries()) {
    lines.push(`import type * as m${n} from "@kindsmith/models/v${minor}";`);
    // Alpha and beta types change shape between minors, and client-node has only 1.34's.
    const types = Object.values(embeddedApi(minor).types).filter(
      (type) => minor === "1.34" || !/alpha|beta/.test(type.module),
    );
    for (const { className } of types.filter((type) => type.className in theirs)) {
      lines.push(
        `export const m${n}${className} = (value: m${n}.${className}): client.${className} => value;`,
      );
    }
  }
  expect(lines.length).toBeGreaterThan(2500);
  const folder = scratch({ "all.mts": lines.join("\n") });
  expect(
    await typeErrors(folder, ["all.mts", fixture("with-client-node.mts")], ["--skipLibCheck"]),
  ).toBe("");
});

test("references keep their descriptions, without stray backslashes, and deprecations are tagged", () => {
  const core = readFileSync(join(dist, "v1.34/core/v1.d.ts"), "utf8");
  expect(core).toMatch(
    /\/\*\* Periodic probe of container liveness\..*\*\/\n {2}livenessProbe\?: V1Probe;/,
  );
  expect(core).not.toMatch(/\\["'\\]/);
  expect(core).toMatch(
    /@deprecated Use serviceAccountName instead\.\n\s+\*\/\n {2}serviceAccount\?/,
  );
  expect(core).toMatch(
    /@deprecated v1 Endpoints is deprecated.*\n \*\/\nexport declare class V1Endpoints /,
  );
});
