// Releases every target to registries on loopback. The tests are one story, in order.
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { root } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith } from "../support/projects.js";
import { startPythonIndex } from "../support/python-index.js";
import { startRegistry } from "../support/release-copy.js";
import { home, UserShell } from "../support/user-shell.js";

const TARGETS = "models,pulumi,json-schema,rest,python,pydantic,go";
const ON_NPM = ["", "-json-schema", "-pulumi", "-rest"].map((suffix) => `@acme/apis${suffix}`);
const WHEELS = "acme-apis acme-apis-pydantic";
const MODULE = "github.com/acme/apis/packages/apis/go";
let [registry, index, user] = [];

/** A repository that `init` made, with an origin, in which our own tools stand in for an install. */
async function initialized(name, options) {
  const shell = new UserShell(name, {
    "package.json": JSON.stringify({ devDependencies: { "@kindsmith/codegen": "*" } }),
    "crds/lamp.json": crdWith("Lamp", "a"),
    "crds/fan.json": crdWith("Fan", "a"),
  });
  mkdirSync(join(shell.cwd, "node_modules/@changesets"), { recursive: true });
  const cli = "node_modules/@changesets/cli";
  symlinkSync(join(root, cli), join(shell.cwd, cli));
  const tools = [dirname(pythonWith("release")), join(root, "node_modules/.bin")];
  shell.env.PATH = [...tools, shell.env.PATH].join(":");
  await shell.must(`
    git init -q --initial-branch main
    git init -q --bare --initial-branch main ../${name}.git
    git -C ../${name}.git config receive.advertisePushOptions true
    git remote add origin "${home}/${name}.git"
    kindsmith init crds ${options}`);
  return shell;
}

const COMMIT = "git add --all && git commit -qm Change";
const VERSION = `kindsmith generate && kindsmith changeset && changeset version
  kindsmith generate && kindsmith changeset --baseline && ${COMMIT}`;
const tags = async () => (await user.must("git ls-remote --refs origin")).match(/packages\/.*/g);
const published = async () => [registry.uploads, readdirSync(index.folder), await tags()];

/** Installs the newest release with npm, pip and go, and gives the fields that each one's Lamp has. */
async function fieldsForConsumers(name) {
  const consumer = new UserShell(name, { "package.json": "{}" });
  consumer.useRegistry(registry);
  const [proxy, cache] = (await consumer.must("go env GOPROXY GOMODCACHE")).split("\n");
  Object.assign(consumer.env, {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.file://${home}/apis.git.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://github.com/acme/apis",
    GOPRIVATE: "github.com/acme",
    GOFLAGS: "-modcacherw",
    GOMODCACHE: join(home, "go-modules"),
    GOPROXY: `file://${cache}/cache/download,${proxy}`,
  });
  const python = pythonWith("test");
  await consumer.must(`
    npm install --legacy-peer-deps --prefer-online ${ON_NPM.join(" ")}
    "${python}" -m pip --isolated install -q --no-cache-dir -i ${index.env.PYTHON_INDEX_URL} -t . --no-deps ${WHEELS}
    go mod init consumer
    go get ${MODULE}@latest`);
  const inModels =
    'require("@acme/apis/acme.io/v1").V1LampSpec.attributeTypeMap.map((a) => a.name)';
  const inPython = "from acme_apis.acme_io.v1 import LampSpec as s; print(*s.__annotations__)";
  const inPydantic =
    "from acme_apis_pydantic.acme_io.v1 import LampSpec as s; print(*s.model_fields)";
  const inGo = await consumer.must(`go doc ${MODULE}/acme.io/v1 LampSpec`);
  return [
    (await consumer.must(`node -p '${inModels}.join(" ")'`)).trim(),
    (await consumer.must(`"${python}" -c '${inPython}'`)).trim(),
    (await consumer.must(`"${python}" -c '${inPydantic}'`)).trim(),
    inGo.match(/(?<=json:")\w+/g).join(" "),
  ];
}

describeWithPrograms(["git", "go", "python3"], "kindsmith publish", () => {
  beforeAll(async () => {
    [registry, index] = await Promise.all([startRegistry(home), startPythonIndex()]);
    const options = `--scope acme --target ${TARGETS} --repository https://github.com/acme/apis`;
    user = await initialized("apis", options);
    user.useRegistry(registry);
    Object.assign(user.env, index.env);
    await user.must(`${VERSION} && git push -q origin main`);
  });

  afterAll(() => {
    registry?.stop();
    index?.stop();
  });

  test("a dry run names all that is missing, and sends nothing", async () => {
    const said = await user.must("kindsmith publish --dry-run");
    expect(said.match(/^Would publish/gm)).toHaveLength(7);
    expect(await user.must("npm run -s release:publish --dry-run")).toBe(said);
    expect(await published()).toEqual([[], [], null]);
    expect(await user.must("git tag")).toBe("");
  });

  test.each([
    ["PYTHON_INDEX_URL= kindsmith publish", "set both TWINE_REPOSITORY_URL and PYTHON_INDEX_URL"],
    ["echo > packages/apis/go/mine.go; kindsmith publish", "commit all of @acme/apis-go"],
    ["echo > packages/apis/rest/dist/mine.js; kindsmith publish", "changed since 0.1.0"],
    ["rm baselines/acme+apis-rest.*; kindsmith publish", "no baseline recorded 0.1.0"],
  ])("%s is refused before anything is sent", async (script, cause) => {
    const { status, stdout, stderr } = await user.run(script);
    await user.must("git clean -qf packages && git checkout -q .");
    expect([status > 0, stdout + stderr]).toEqual([true, expect.stringContaining(cause)]);
    expect(await published()).toEqual([[], [], null]);
  });

  test("a Go module that its tag would not serve is left out, and the rest is not", async () => {
    const said = await user.must(`
      go -C packages/apis/go mod edit -module example.com/apis
      kindsmith publish --dry-run
      git checkout -q .`);
    expect(said).toContain("@acme/apis-go 0.1.0 is not tagged, as go get would not find");
    expect(said.match(/^Would publish/gm)).toHaveLength(6);
  });

  test("a second run finishes an interrupted one, and a third has nothing to do", async () => {
    user.write({ "packages/apis/models/dist/.env": "TOKEN=secret" });
    registry.refuse = "@acme/apis-pulumi";
    expect(await user.run("kindsmith publish")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("Published @acme/apis@0.1.0."),
      stderr: expect.stringContaining("npm could not publish @acme/apis-pulumi@0.1.0"),
    });
    registry.refuse = undefined;
    const withoutIndex = "TWINE_REPOSITORY_URL= PYTHON_INDEX_URL= kindsmith publish && git tag";
    const said = await user.must(withoutIndex);
    expect(said).toContain("New tag:  @acme/apis@0.1.0");
    expect(said).not.toContain("@acme/apis-python@");
    expect(await user.must("kindsmith publish")).toContain("New tag:  @acme/apis-python@0.1.0");
    expect(await published()).toEqual([
      ON_NPM,
      ["acme_apis", "acme_apis_pydantic"].flatMap((name) => [
        `${name}-0.1.0-py3-none-any.whl`,
        `${name}-0.1.0.tar.gz`,
      ]),
      ["packages/apis/go/v0.1.0"],
    ]);
    expect(await user.must("kindsmith publish")).not.toContain("Published");
    expect(await fieldsForConsumers("first")).toEqual(["a", "a", "a", "a"]);
    expect(readdirSync(join(home, "first/node_modules/@acme/apis/dist"))).not.toContain(".env");
    rmSync(join(user.cwd, "packages/apis/models/dist/.env"));
  });

  test("a file that the index lacks is sent, where the registry hides what it has", async () => {
    rmSync(join(index.folder, "acme_apis-0.1.0.tar.gz"));
    registry.hide = "@acme/apis-rest";
    const said = await user.must("kindsmith publish");
    registry.hide = undefined;
    expect(said.match(/^Published .*/gm)).toEqual(["Published acme_apis-0.1.0.tar.gz."]);
    expect(said).toContain("The registry has @acme/apis-rest@0.1.0 already.");
  });

  test("a version is not published with the changes that were merged after it", async () => {
    user.write({ "crds/lamp.json": crdWith("Lamp", "a", "b") });
    await user.must(VERSION);
    const commit = (await user.must("git rev-parse --short HEAD")).trim();
    await user.must(`rm crds/fan.json && kindsmith generate && kindsmith changeset && ${COMMIT}`);
    const before = structuredClone(await published());
    expect(await user.run("npm run -s release:publish")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        `@acme/apis: its files have changed since 0.2.0 was recorded; publish that version from the commit ${commit}`,
      ),
    });
    expect(await published()).toEqual(before);

    await user.must(`git checkout -q ${commit} && npm run release:publish`);
    expect(await fieldsForConsumers("second")).toEqual(["a b", "a b", "a b", "a b"]);
    expect(await user.must("git checkout -q main && kindsmith publish")).not.toContain("Published");
  });

  test("the release job for GitLab proposes the versions, and publishes them once merged", async () => {
    const options = "--scope lab --target json-schema --repository https://gitlab.example.com/a/b";
    const runner = await initialized("lab", options);
    const { release } = parse(runner.read(".gitlab-ci.yml"));
    expect(readdirSync(runner.cwd)).not.toContain(".github");
    Object.assign(runner.env, release.variables, {
      HOME: join(home, "lab.git"),
      npm_config_userconfig: join(home, "lab.git/.npmrc"),
      PACKAGES: registry.url.slice(0, -1),
      CI_PROJECT_URL: join(home, "lab"),
      CI_JOB_TOKEN: "test",
      GITLAB_USER_NAME: "test",
      GITLAB_USER_EMAIL: "test@example.com",
    });
    runner.write({ "package.json": runner.read("package.json").replace(/"@\w+\/c.*,?\n/g, "\n") });
    const job = `${release.script.join("\n")}`.replace(/apt-get.*twine/, "false");
    await runner.must(`npm run generate && ${COMMIT} && git push -q origin main`);
    registry.uploads.length = 0;
    await runner.must(job);
    expect(registry.uploads).toEqual([]);
    expect(await runner.must("git ls-remote origin")).toContain("refs/heads/kindsmith-release");
    await runner.must(job.replaceAll("npm run check", "true"));
    expect(registry.uploads).toEqual(["@lab/apis"]);
    expect(await runner.must("git ls-remote origin")).toContain("refs/tags/@lab/apis@0.1.0");
  });
});
