import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadApi } from "@kindsmith/codegen";
import { beforeAll, describe, expect, test } from "vitest";
import { kindsOf } from "../support/apis.js";
import { useApiServer } from "../support/apiserver.js";
import { documentsAt } from "../support/files.js";
import { allCrdPaths, describeWithCorpus, root, scratch } from "../support/paths.js";
import { mustKindsmith, run, typeErrors } from "../support/run.js";

const TARGETS = ["--target", "models,pulumi"];

async function snapshotOf(server) {
  const file = join(scratch(), "cluster.json.gz");
  const { stderr } = await mustKindsmith([
    "snapshot",
    "--kubeconfig",
    server.kubeconfig,
    "--out",
    file,
  ]);
  expect(stderr).toBe("");
  return file;
}

describe("a 1.34 server", () => {
  const server = useApiServer("1.34");

  test("gives the embedded snapshot again", async () => {
    const [fresh, embedded] = [await snapshotOf(server), join(root, "specs/1.34.json.gz")].map(
      (file) => gunzipSync(readFileSync(file)),
    );
    expect(JSON.parse(fresh).server).toEqual(JSON.parse(embedded).server);
    expect(fresh.equals(embedded)).toBe(true);
  });

  test("gives the same types in its v3 documents as in v2", async () => {
    const files = {};
    for (const path of Object.keys((await server.request("GET", "/openapi/v3")).json.paths)) {
      files[`${path}.json`] = (await server.request("GET", `/openapi/v3/${path}`)).text;
    }
    const v3 = await loadApi([scratch(files)]);
    const v2 = await loadApi([
      scratch({ "v2.json": (await server.request("GET", "/openapi/v2")).text }),
    ]);
    expect(v3.kinds).toEqual(v2.kinds);
    expect(v3.types).toEqual(v2.types);
  });

  describeWithCorpus("that holds the corpus's CRDs and all cases", () => {
    beforeAll(() => server.addCrds(allCrdPaths.flatMap(documentsAt)));

    test("gives the same packages as the files, but for what it fills into their CRDs", async () => {
      const [fromFiles, fromCluster] = [scratch(), scratch()];
      await mustKindsmith(["generate", ...allCrdPaths, ...TARGETS, "--out", fromFiles]);
      const env = { ...process.env, KUBECONFIG: server.kubeconfig };
      await mustKindsmith(["generate", "--cluster", ...TARGETS, "--out", fromCluster], { env });
      const { stdout } = await run("diff", [
        "-rq",
        "-x",
        ".kindsmith.json",
        fromFiles,
        fromCluster,
      ]);
      const folders = stdout.trimEnd().replace(/^Files \S+ and (.*)\/.*\.js differ$/gm, "$1");
      expect(new Set(folders.split("\n"))).toEqual(
        new Set([`${fromCluster}/models/dist/crds`, `${fromCluster}/pulumi/dist/_crds`]),
      );
    });

    test("gives only the chosen groups, which agree with their files", async () => {
      const cluster = { cluster: { kubeconfig: server.kubeconfig }, groups: ["*cert-manager.io"] };
      const folder = join(allCrdPaths[0], "cert-manager");
      expect(await loadApi([cluster, folder])).toEqual(await loadApi([folder]));
    });

    test("gives a snapshot with the built-in kinds and the CRDs' own schemas", async () => {
      const api = await loadApi([await snapshotOf(server)]);
      const expected = await loadApi(["1.34", ...allCrdPaths]);
      expect(kindsOf(api)).toEqual(kindsOf(expected));
      expect(JSON.stringify(api.types) === JSON.stringify(expected.types)).toBe(true);
    });
  });
});

describe("a 1.21 server", () => {
  const server = useApiServer("1.21");

  test("gives packages with the versions that are gone since", async () => {
    const out = scratch();
    const { stdout } = await mustKindsmith([
      "generate",
      await snapshotOf(server),
      ...TARGETS,
      "--out",
      out,
    ]);
    expect(stdout).toContain("for Kubernetes 1.21");
    const require = createRequire(join(out, "user.js"));
    for (const [apiVersion, kind] of [
      ["events.k8s.io/v1beta1", "Event"],
      ["extensions/v1beta1", "Ingress"],
      ["storage.k8s.io/v1alpha1", "VolumeAttachment"],
    ]) {
      const models = Object.values(require(`./models/dist/${apiVersion}.js`));
      expect(models.filter((Model) => Model.is?.({ apiVersion, kind }))).toHaveLength(1);
      const Resource = require(`./pulumi/dist/${apiVersion}.js`)[kind];
      expect(Resource.__pulumiType).toBe(`kubernetes:${apiVersion}:${kind}`);
    }
    const declarations = readdirSync(out, { recursive: true }).filter((path) =>
      path.endsWith(".d.ts"),
    );
    expect(await typeErrors(out, declarations)).toBe("");
  });
});
