import { existsSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadConfig, loadProjects, typeOf } from "@kindsmith/codegen";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith, GitRepository, UserProject } from "../support/projects.js";
import { serve } from "../support/servers.js";

const CERT_MANAGER = "https://github.com/cert-manager/cert-manager";
const lamp = (...fields) => ({ "crds/lamp.json": crdWith("Lamp", ...fields) });
const upstream = () =>
  new GitRepository().commit(
    { ...lamp("power"), LICENSE: "Apache License\nVersion 2.0" },
    "v1.9.0",
  );

describeWithPrograms(["git"], "git sources", () => {
  test.each([
    ["sha256", "sha1"],
    ["sha1", "sha256"],
  ])("a %s repository is read by a user whose default is %s", async (theirs, ours) => {
    vi.stubEnv("GIT_DEFAULT_HASH", theirs);
    const repository = upstream();
    vi.unstubAllEnvs();
    const commit = repository.git("rev-parse", "HEAD");
    expect(commit).toHaveLength(theirs === "sha1" ? 40 : 64);
    const source = { git: repository.url, paths: ["crds"] };
    const project = new UserProject({
      a: { ...source, tags: "v*" },
      b: { ...source, ref: commit },
    });
    project.env.GIT_DEFAULT_HASH = ours;
    await project.must("generate");
    expect(project.pins).toMatchObject([{ commit }, { commit }]);
    project.emptyCache();
    await project.must("generate", "--check");
  });

  test("a tag is pinned and credited, and the cache then works offline", async () => {
    const repository = upstream();
    const project = new UserProject({
      lamps: { git: repository.url, ref: "v1.9.0", paths: ["crds"], name: "*lamps*" },
      own: "own.json",
    });
    project.write({ "own.json": crdWith("Desk", "height") });
    await project.must("generate");
    expect(project.types("lamps")).toContain("power");
    expect(project.types("own")).not.toContain("Lamp");
    expect(project.pins).toMatchObject([
      { version: "v1.9.0", commit: repository.git("rev-parse", "HEAD") },
    ]);
    expect(project.read("out/lamps/models/README.md")).toMatch(
      /- \\\*lamps\\\* v1\.9\.0 .*Apache-2\.0 licence/,
    );
    expect(project.read("out/own/models/README.md")).not.toContain("## Source");

    rmSync(repository.folder, { recursive: true });
    await project.must("generate", "--check");
    expect(await project.refuses("update")).toContain("cannot reach the repository");
    project.emptyCache();
    project.write({ "own.json": crdWith("Desk", "width") });
    expect(await project.refuses("generate")).toContain("cannot reach the repository");
  });

  test("a missing tag, a missing path and a moved tag change nothing", async () => {
    const repository = upstream();
    const source = { git: repository.folder, ref: "v1.9.0", paths: ["crds"] };
    const project = new UserProject({ lamps: source });
    await project.must("generate");
    expect(project.read("kindsmith.lock")).not.toContain(repository.folder);
    project.configure({ lamps: { ...source, ref: "v2.0.0" } });
    expect(await project.refuses("generate")).toContain(
      "no tag, branch or commit v2.0.0; the newest tags are v1.9.0",
    );
    project.configure({ lamps: { ...source, paths: ["crd"] } });
    expect(await project.refuses("generate")).toContain(
      "@v1.9.0: there is no YAML or JSON file at crd",
    );

    repository.commit(lamp("colour"), "v1.9.0");
    project.configure({ lamps: { ...source, paths: ["crds/*.json"] } });
    expect(await project.refuses("generate")).toContain("the tag v1.9.0 has moved");
    project.configure({ lamps: source });
    expect(await project.refuses("update")).toContain("the tag v1.9.0 has moved");
    project.emptyCache();
    expect(await project.refuses("generate")).toContain("the tag v1.9.0 has moved");
    expect(await project.must("update", "--force")).toContain("can no longer be read");
    await project.must("generate");
    expect(project.types("lamps")).toContain("colour");
  });

  test("a branch stays at its pin, whatever is in the cache, until an update", async () => {
    const repository = upstream();
    const project = new UserProject({
      lamps: { git: repository.url, ref: "main", paths: ["crds"] },
    });
    await project.must("generate");
    repository.commit(lamp("power", "colour"));
    const cache = join(project.env.KINDSMITH_CACHE, "sources");
    for (const name of readdirSync(cache)) writeFileSync(join(cache, name), gzipSync("other"));
    await project.must("generate", "--check");
    expect(await project.must("update", "lamps")).toContain("`spec.colour`: New field");
    expect(project.pins[0].commit).toBe(repository.git("rev-parse", "HEAD"));
  });

  test("tags give the releases in order, with paths that differ between them", async () => {
    const repository = new GitRepository().commit({ "README.md": "No CRDs yet" }, "v1.0.0");
    repository.commit({ "old/lamp.json": crdWith("Lamp", "a") }, "v1.9.0");
    repository.commit({ "shared/lamp.json": crdWith("Lamp", "b") });
    symlinkSync("shared", join(repository.folder, "crds"));
    symlinkSync(
      join(scratch(lamp("outside")), "crds/lamp.json"),
      join(repository.folder, "shared/out.json"),
    );
    repository.commit({}, "v1.10.0").commit({}, "v2.0.0-rc.1");
    const pathsBefore = { "v1.10.0": ["old"] };
    const project = new UserProject({
      lamps: { git: repository.url, tags: "v*", paths: ["crds"], pathsBefore },
    });
    await project.must("generate");
    expect(project.pins.map(({ version }) => version)).toEqual(["v1.9.0", "v1.10.0"]);

    project.emptyCache();
    for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
    onTestFinished(() => vi.unstubAllEnvs());
    const [lamps] = await loadProjects(loadConfig(join(project.folder, "kindsmith.config.json")));
    const fields = {};
    for (const { version, load } of lamps.releases) {
      const api = await load();
      const spec = Object.keys(api.types).find((id) => api.types[id].name.endsWith("LampSpec"));
      fields[version] = typeOf(api, spec).fields.map(({ name }) => name);
    }
    expect(Object.entries(fields)).toEqual([
      ["v1.9.0", ["a"]],
      ["v1.10.0", ["b"]],
    ]);
    expect(lamps.targets).toEqual([
      { target: "models", name: "@acme/lamps", folder: join(project.folder, "out/lamps/models") },
    ]);

    repository.commit({ "shared/lamp.json": crdWith("Lamp", "c") }, "v1.11.0");
    expect(await project.must("update", "--format", "markdown")).toMatch(
      /^\| Package .*v1\.11\.0 \| major \|\n\n## .*v1\.10\.0 → v1\.11\.0\n.*`spec\.c`/s,
    );
  });

  test("git:REF:PATH gates a change, and the config's own repository gets no pins", async () => {
    const project = new UserProject({ own: { git: ".", tags: "v*", paths: ["crds"] } });
    const repository = new GitRepository(project.folder).commit(lamp("power"), "v1.0.0");
    project.write(lamp("colour"));
    const gate = await project.run("diff", "git:main:crds", "crds", "--fail-on", "breaking");
    expect(gate).toMatchObject({ status: 1, stdout: expect.stringContaining("`spec.power`") });
    await project.must("generate");
    expect(project.types("own")).toContain("power");
    expect(existsSync(join(project.folder, "kindsmith.lock"))).toBe(false);
    renameSync(join(project.folder, "crds"), join(project.folder, "moved"));
    repository.commit({});
    await project.must("diff", "git:HEAD~1:crds", "git:v1.0.0:crds", "--fail-on", "breaking");
    expect(await project.refuses("diff", "git:--output=x:crds", "moved")).toContain(
      "no tag, branch or commit --output=x",
    );
    project.env.PATH = scratch();
    expect(await project.refuses("generate")).toContain(
      "needs git, which is not on the PATH; get it from",
    );
  });

  test("a branch does not pass for the pinned tag whose name it took", async () => {
    const repository = upstream();
    const source = { git: repository.url, ref: "v1.9.0", paths: ["crds"] };
    const project = new UserProject({ lamps: source });
    await project.must("generate");
    repository.commit(lamp("colour")).git("tag", "--delete", "v1.9.0");
    repository.git("branch", "v1.9.0");
    expect(await project.refuses("update")).toContain("the tag v1.9.0 has gone");
  });

  test("update keeps a list of releases of one project", async () => {
    const repository = new GitRepository();
    for (const tag of ["v1.18.0", "v1.19.0", "v1.20.0"]) {
      repository.commit({ "deploy/crds/lamp.yaml": crdWith("Lamp", "a") }, tag);
    }
    const project = new UserProject();
    project.redirect(CERT_MANAGER, repository);
    const sources = ["cert-manager@v1.18.0", "cert-manager@v1.19.0"];
    project.write({ "kindsmith.config.json": JSON.stringify({ version: 1, sources }) });
    await project.must("update");
    expect(JSON.parse(project.read("kindsmith.config.json")).sources).toEqual(sources);
  });

  test("add takes the newest release, and update moves the version in the config", async () => {
    const release = (...fields) => ({ "deploy/crds/lamp.yaml": crdWith("Lamp", ...fields) });
    const repository = new GitRepository()
      .commit(release("a"), "v1.19.1")
      .commit({}, "v1.20.0-alpha.0");
    const project = new UserProject();
    project.redirect(CERT_MANAGER, repository);
    project.write({
      "package.json": '{ "name": "@acme/root" }',
      "kindsmith.config.json":
        '{\r\n\t"version": 1,\r\n\t"targets": ["models"],\r\n\t"out": "out"\r\n}\r\n',
    });
    expect(await project.refuses("add", "cert-manager@v1.99.0")).toContain(
      "no tag, branch or commit v1.99.0",
    );
    expect(await project.refuses("add", "cert-manager", "certmanager")).toContain(
      "did you mean cert-manager?",
    );
    expect(await project.must("add", "cert-manager")).toContain(
      "Added @acme/cert-manager: 1 kind from cert-manager v1.19.1",
    );
    expect(await project.refuses("add", "cert-manager")).toContain("already has cert-manager");
    const config = project.read("kindsmith.config.json");
    expect(config).toContain('\t"targets": ["models"],\r\n');
    await project.must("generate");
    expect(project.read("out/cert-manager/models/README.md")).toContain(
      `cert-manager v1.19.1 (<${CERT_MANAGER}>)`,
    );

    repository.commit(release("a", "b"), "v1.20.0");
    expect(await project.must("update")).toMatch(/cert-manager v1\.19\.1 → v1\.20\.0.*`spec\.b`/s);
    expect(project.read("kindsmith.config.json")).toBe(config.replace("v1.19.1", "v1.20.0"));
    expect(project.pins).toMatchObject([{ version: "v1.20.0" }]);

    await project.must("diff", "cert-manager@1.19.1", "cert-manager@v1.20.0");
    rmSync(repository.folder, { recursive: true });
    project.write({
      "lamp.yaml": "{ apiVersion: acme.io/v1, kind: Lamp, metadata: { name: a }, spec: { b: x } }",
    });
    await project.must("validate", "lamp.yaml", "--crd", "cert-manager@v1.20.0");
    expect(
      await project.run("validate", "lamp.yaml", "--crd", "cert-manager@v1.19.1"),
    ).toMatchObject({ status: 1 });
  });
});

test("a package's URL is pinned by its checksum, and its token stays out of the lock", async () => {
  let body = crdWith("Lamp", "a");
  const url = `${await serve((_, response) => response.end(body))}/crd.json?token=secret`;
  const project = new UserProject({ lamps: url, other: "other.json" });
  project.write({ "other.json": crdWith("Desk", "a") });
  await project.must("generate");
  const lock = project.read("kindsmith.lock");
  expect(lock).not.toContain("secret");
  await project.must("generate", "--package", "other");
  expect(project.read("kindsmith.lock")).toBe(lock);
  rmSync(join(project.folder, "kindsmith.lock"));
  expect(await project.run("generate", "--check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("kindsmith.lock does not match"),
  });

  project.write({ "kindsmith.lock": lock });
  body = crdWith("Lamp", "a", "b");
  project.emptyCache();
  expect(await project.refuses("generate")).toContain(
    "the content has changed since it was pinned",
  );
  await project.must("update");
  await project.must("generate");
  expect(project.types("lamps")).toMatch(/\bb\?/);
});

test("a top-level URL is read anew each time, and makes no lock", async () => {
  let body = crdWith("Lamp", "first");
  const sources = [await serve((_, response) => response.end(body))];
  const project = new UserProject();
  project.write({
    "kindsmith.config.json": JSON.stringify({ version: 1, sources, out: "out/lamps" }),
  });
  await project.must("generate");
  body = crdWith("Lamp", "second");
  await project.must("generate");
  expect(project.types("lamps")).toContain("second");
  expect(existsSync(join(project.folder, "kindsmith.lock"))).toBe(false);
});
