import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { serveCharts, sha256 } from "../support/chart-server.js";
import { scratch } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith, GitRepository, UserProject } from "../support/projects.js";
import { mustRun } from "../support/run.js";
import { serve } from "../support/servers.js";

const values = { crds: { enabled: true } };

const chartFiles = (version, field) => ({
  "chart/Chart.yaml": `apiVersion: v2\nname: lamps\nversion: ${version}\nannotations:\n  artifacthub.io/license: MIT\n`,
  "chart/values.yaml": "crds: { enabled: false }\n",
  "chart/templates/crd.yaml": `{{- if .Values.crds.enabled }}\n${crdWith("Lamp", field).replaceAll("}}", "} }")}\n{{- end }}\n`,
});

async function packaged(version, field) {
  const cwd = scratch(chartFiles(version, field));
  await mustRun("helm", ["package", "chart"], { cwd });
  return readFileSync(join(cwd, `lamps-${version}.tgz`));
}

describeWithPrograms(["git", "helm", "kustomize"], "rendered sources", () => {
  test("a chart's folder, its archive and its folder in git give the same types", async () => {
    const repository = new GitRepository().commit(chartFiles("1.0.0", "power"), "v1.0.0");
    const project = new UserProject({
      folder: { helm: "chart", valuesFiles: ["a,b.yaml"] },
      archive: { helm: "lamps.tgz", values },
      git: { git: repository.url, ref: "v1.0.0", paths: ["chart"], values },
    });
    const archive = await packaged("1.0.0", "power");
    project.write({
      ...chartFiles("1.0.0", "power"),
      "lamps.tgz": archive,
      "a,b.yaml": JSON.stringify(values),
    });
    await project.must("generate");
    expect(project.types("folder")).toContain("power");
    expect([project.types("archive"), project.types("git")]).toEqual(
      Array(2).fill(project.types("folder")),
    );
    expect(project.read("out/archive/models/README.md")).toContain(
      "- lamps 1.0.0, under the MIT licence",
    );
    expect(await project.refuses("diff", "chart", "lamps.tgz")).toContain(
      "chart: found no CustomResourceDefinition; many charts",
    );
    expect(await project.refuses("diff", "helm:stable/lamps", "chart")).toContain(
      "stable/lamps: no such file or folder",
    );
    project.env.PATH = scratch();
    expect(await project.refuses("generate")).toContain(
      "needs helm, which is not on the PATH; get it from",
    );
  });

  test.each([
    ["repository", (url) => ({ helm: url, chart: "lamps" })],
    ["registry", (url) => ({ helm: `${url.replace("http", "oci")}/lamps`, plainHttp: true })],
  ])(
    "a chart in a %s is pinned, and other content under its version is an error",
    async (form, at) => {
      const archives = { "1.0.0": await packaged("1.0.0", "power") };
      const source = { ...at(await serveCharts(archives)), values };
      const project = new UserProject({ lamps: { ...source, version: "^1.0.0" } });
      await project.must("generate");
      expect(project.pins).toMatchObject([
        { version: "1.0.0", checksum: sha256(archives["1.0.0"]) },
      ]);
      expect("digest" in project.pins[0]).toBe(form === "registry");

      archives["1.1.0"] = await packaged("1.1.0", "colour");
      archives["2.0.0"] = await packaged("2.0.0", "height");
      project.emptyCache();
      await project.must("generate", "--check");
      expect(await project.must("update")).toMatch(/lamps 1\.0\.0 → 1\.1\.0.*`spec\.colour`/s);
      delete archives["1.1.0"];
      await project.must("generate");
      expect(project.types("lamps")).toContain("colour");

      project.emptyCache();
      expect(await project.refuses("generate")).toContain(
        "cannot download version 1.1.0 of the chart",
      );
      archives["1.1.0"] = await packaged("1.1.0", "other");
      for (const command of ["generate", "update"]) {
        expect(await project.refuses(command)).toContain("version 1.1.0 has other content");
      }
    },
  );

  test("archives whose URLs differ only in the query have their own pins", async () => {
    const archives = { 1: await packaged("1.0.0", "power"), 2: await packaged("2.0.0", "colour") };
    const server = await serve(({ url }, response) => response.end(archives[url.at(-1)]));
    const at = (ref) => ({ helm: `${server}/lamps.tgz?token=secret&ref=${ref}`, values });
    const project = new UserProject({ one: at(1), two: at(2) });
    await project.must("generate");
    expect(project.types("one")).toContain("power");
    expect(project.types("two")).toContain("colour");
    expect(project.read("kindsmith.lock")).not.toContain("secret");
  });

  test("remote charts work as arguments", async () => {
    const url = await serveCharts({ "1.0.0": await packaged("1.0.0", "power") });
    const project = new UserProject();
    for (const chart of [
      `${url}/lamps-1.0.0.tgz`,
      `helm:${url}/lamps@1.0.0`,
      `${url.replace("http", "oci")}/lamps:1.0.0`,
    ]) {
      // Only a chart that was downloaded and rendered gets as far as this hint.
      expect(await project.refuses("generate", chart, "--out", "out")).toContain(
        "many charts have CRDs only with a value",
      );
    }
  });

  test("Kustomize patches apply, in a folder and in git", async () => {
    const path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/patched";
    const patch = JSON.stringify([{ op: "add", path, value: { type: "string" } }]);
    const patches = [{ patch, target: { kind: "CustomResourceDefinition" } }];
    const files = {
      "base/lamp.json": crdWith("Lamp", "power"),
      "base/kustomization.yaml": "resources: [lamp.json]\n",
      "crd/kustomization.yaml": JSON.stringify({ resources: ["../base"], patches }),
    };
    const project = new UserProject({
      folder: { kustomize: "crd" },
      git: { git: new GitRepository().commit(files).url, paths: ["crd"], kustomize: true },
    });
    const repository = new GitRepository(project.folder).commit(files);
    expect(await project.must("diff", "base", "kustomize:git:main:crd")).toContain(
      "`spec.patched`: New field",
    );
    expect(repository.git("status", "--porcelain")).toBe("");
    await project.must("generate");
    expect(project.types("folder")).toContain("patched");
    expect(project.types("git")).toBe(project.types("folder"));
    project.write({ "crd/kustomization.yaml": "resources: [missing.yaml]\n" });
    expect(await project.refuses("generate")).toMatch(
      /cannot build this folder; kustomize says: .*missing\.yaml/,
    );
  });

  const bases = () => ({
    "config/lamps/crd.json": crdWith("Lamp", "power"),
    "config/fans/crd.json": crdWith("Fan", "speed"),
    "config/lamps/kustomization.yaml": "resources: [crd.json]\n",
    "config/fans/Kustomization": "resources: [crd.json]\n",
    "config/broken/kustomization.yaml": "resources: [missing.yaml]\n",
    "config/samples/lamp.yaml": "kind: Lamp\n",
  });

  test("a git source builds the kustomizations that its globs match and do not leave out", async () => {
    const git = new GitRepository().commit(bases()).url;
    const source = (...paths) => ({ git, paths, kustomize: true });
    const project = new UserProject({
      folders: source("config/*", "!config/broken"),
      files: source("config/**/kustomization.yaml", "!**/broken"),
    });
    await project.must("generate");
    expect(project.types("folders")).toMatch(/speed.*power/s);
    expect(project.types("files")).toContain("power");
    expect(project.types("files")).not.toContain("speed");
    project.configure({ none: source("deploy/*") });
    expect(await project.refuses("generate")).toContain("at deploy/*");
  });

  test("a pin holds when Kustomize prints differently, and the cache needs no repository", async () => {
    const git = new GitRepository().commit(bases(), "v1.0.0").url;
    const paths = ["config/lamps"];
    const project = new UserProject({ lamps: { git, ref: "v1.0.0", paths, kustomize: true } });
    await project.must("generate");
    const other = scratch({
      kustomize: `#!/bin/sh\necho "# Another version"\nPATH=\${PATH#*:} exec kustomize "$@"\n`,
    });
    chmodSync(join(other, "kustomize"), 0o755);
    project.env.PATH = other + delimiter + project.env.PATH;
    project.emptyCache();
    await project.must("generate", "--check");
    project.env.GIT_ALLOW_PROTOCOL = "none";
    await project.must("generate", "--check");

    project.env.GIT_ALLOW_PROTOCOL = "file";
    const lock = project.read("kindsmith.lock");
    project.write({ "kindsmith.lock": lock.replace(project.pins[0].checksum, sha256("other")) });
    expect(await project.refuses("generate")).toContain("do not have the pinned checksum");
  });
});
