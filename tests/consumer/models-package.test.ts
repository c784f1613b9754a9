import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { bundle } from "../support/bundle.js";
import { root, scratch } from "../support/paths.js";
import { mustRun, tool, typeErrors } from "../support/run.js";

const SUBPATHS = [
  ".",
  "v1.34",
  "v1.30/apps/v1",
  "v1.34/meta/v1",
  "v1.34/networking.k8s.io/v1",
  "validate",
  "quantity",
  "yaml",
  "client",
  "client-node",
];

const program = (from) => `
  import { encode } from "@kindsmith/models";
  import { V1Deployment } from "${from}";
  const deployment = new V1Deployment({ metadata: { name: "web" } });
  globalThis.result = JSON.stringify(encode(V1Deployment, deployment));`;

test.each(["@kindsmith/models/v1.34/apps/v1", "@kindsmith/models/v1.34"])(
  "a bundle of one Deployment from %s is under 24 kB, and runs without Node or eval",
  async (from) => {
    const code = await bundle(program(from));
    expect(Buffer.byteLength(code)).toBeLessThan(24_000);
    const context = {};
    runInNewContext(code, context, { contextCodeGeneration: { strings: false } });
    expect(context.result).toBe(
      '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"web"}}',
    );
  },
);

test("classes have their names in a minified bundle that keeps names", async () => {
  const source = `import { V1Pod } from "@kindsmith/models/v1.34/core/v1";
    globalThis.result = [V1Pod.name, V1Pod.attributeTypeMap.at(-1).type].join();`;
  const context = {};
  runInNewContext(await bundle(source, { keepNames: true }), context);
  expect(context.result).toBe("V1Pod,V1PodStatus");
});

test("CommonJS gets the same exports as ESM, and each understands the other's objects", async () => {
  const script = `
    const assert = require("node:assert");
    (async () => {
      for (const path of ${JSON.stringify(SUBPATHS)}) {
        const name = require("node:path").posix.join("@kindsmith/models", path);
        assert.deepEqual(Object.keys(require(name)).sort(), Object.keys(await import(name)));
      }
      const { V1Lease } = require("@kindsmith/models/v1.34");
      const { encode } = await import("@kindsmith/models");
      console.log(encode(new V1Lease({ spec: { renewTime: "2024-05-01T12:00:00.123456Z" } })).spec.renewTime);
    })();`;
  const flags = ["--no-experimental-require-module", "-e", script];
  expect((await mustRun(process.execPath, flags, { cwd: root })).stdout).toBe(
    "2024-05-01T12:00:00.123456Z\n",
  );
});

test.each([
  ["nodenext", "main.cts", "nodenext"],
  ["bundler", "main.ts", "esnext"],
  ["node10", "main.ts", "commonjs"],
])("the types resolve under %s", async (resolution, file, module) => {
  const source = `${SUBPATHS.map((path, n) => `export * as m${n} from "${join("@kindsmith/models", path)}";`).join("\n")}
    export { validate } from "@kindsmith/validate";
    export { cel } from "@kindsmith/validate/cel";
    export { crd } from "@kindsmith/validate/crd";
    export { re2 } from "@kindsmith/validate/re2";
    import { V1Container } from "@kindsmith/models/v1.34/core/v1";
    // @ts-expect-error
    new V1Container({ name: "a", imagePullPolicy: "Allways" });`;
  const flags = ["--module", module, "--moduleResolution", resolution];
  expect(await typeErrors(scratch({ [file]: source }), [file], flags)).toBe("");
});

test.each([
  ["runtime", []],
  ["validate", []],
  ["models", ["--entrypoints", ...SUBPATHS]],
])("publint and attw find nothing in %s", async (name, entrypoints) => {
  const cwd = join(root, "packages", name);
  const folder = scratch();
  const { stdout } = await mustRun("npm", ["pack", "--silent", "--pack-destination", folder], {
    cwd,
  });
  const tarball = join(folder, stdout.trim());
  const publint = await tool("publint", ["run", tarball, "--strict"], { cwd });
  expect(publint.stdout).toContain("All good");
  const attw = await tool("attw", [tarball, "--no-definitely-typed", ...entrypoints], { cwd });
  expect(attw.stdout).toContain("No problems found");
});
