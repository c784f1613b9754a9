import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeFiles } from "../support/paths.js";
import { startPythonIndex } from "../support/python-index.js";
import { copyUnreleased, miniatureSnapshot, startRegistry } from "../support/release-copy.js";
import { mustRun, run } from "../support/run.js";

// The tests are one story, in order. They use two made-up minors that serve only Leases.
const home = mkdtempSync(join(tmpdir(), "kindsmith-release-"));
const [cwd, consumer] = [join(home, "repository"), join(home, "consumer")];
const GENERATED = ["json-schema", "models", "pulumi-types", "python", "rest-types"];
let [registry, index, workspaces, env] = [];

const read = (path) => readFileSync(join(cwd, path), "utf8");
const git = (...args) =>
  mustRun("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd });
const script = (name) => run("npm", ["run", name], { cwd, env });
const mustScript = (name) => mustRun("npm", ["run", name], { cwd, env });
const useMinors = (...sources) =>
  writeFiles(cwd, { "kindsmith.config.json": JSON.stringify({ version: 1, sources }) });
const promise = (bump, names, words) => {
  const lines = names.map((name) => `"@kindsmith/${name}": ${bump}\n`).join("");
  writeFiles(cwd, { ".changeset/by-hand.md": `---\n${lines}---\n\n${words}\n` });
};

/** Each package's version, which the lockfile must agree with. */
function versions() {
  const { packages } = JSON.parse(read("package-lock.json"));
  return Object.fromEntries(
    workspaces.map((path) => {
      const { version, dependencies = {} } = JSON.parse(read(`${path}/package.json`));
      expect({ dependencies: {}, ...packages[path] }, path).toMatchObject({
        version,
        dependencies,
      });
      return [basename(path), version];
    }),
  );
}
const all = (names, version) => Object.fromEntries(names.map((name) => [name, version]));

async function computeChangesets() {
  await mustScript("build:packages");
  await mustRun(process.execPath, ["tools/codegen/bin/kindsmith.js", "changeset"], { cwd });
}

async function version() {
  await mustScript("release:version");
  await git("add", "-A");
  await git("commit", "-qm", "Version");
}

async function publish() {
  registry.uploads.length = 0;
  await mustScript("release:publish");
  return registry.uploads.map((name) => basename(name));
}

/** Installs the newest release of packages, as a user would. */
function install(...names) {
  const specs = names.map((name) => `@kindsmith/${name}@latest`);
  return mustRun("npm", ["install", "--no-audit", "--no-fund", ...specs], { cwd: consumer });
}

const evaluate = async (code) =>
  (await mustRun(process.execPath, ["-p", code], { cwd: consumer })).stdout.trim();

beforeAll(async () => {
  registry = await startRegistry(home);
  index = await startPythonIndex();
  workspaces = copyUnreleased(cwd).filter((path) => /^packages\/(?!docs)|codegen/.test(path));
  const npmrc = `@kindsmith:registry=${registry.url}\n${registry.url.slice(5)}:_authToken=test\n`;
  writeFiles(consumer, { "package.json": "{}", ".npmrc": npmrc });
  writeFiles(cwd, {
    ".npmrc": read(".npmrc") + npmrc,
    "specs/1.98.json.gz": miniatureSnapshot("1.98"),
  });
  useMinors("1.98");
  const identity = { GIT_COMMITTER_NAME: "test", GIT_COMMITTER_EMAIL: "test@localhost" };
  const workflow = { GITHUB_SERVER_URL: "https://example.com", GITHUB_REPOSITORY: "a/b" };
  env = {
    ...process.env,
    ...identity,
    ...workflow,
    npm_config_registry: registry.url,
    ...index.env,
  };
  await git("init", "-qb", "main");
  await git("add", "-A");
  await git("commit", "-qm", "Start");
});

afterAll(() => {
  registry?.stop();
  index?.stop();
  rmSync(home, { recursive: true, force: true });
});

test("the first release goes on after a failure, and publishes only what is missing", async () => {
  const names = workspaces.map((path) => basename(path));
  promise("major", names, "First release.");
  expect(await publish()).toEqual([]);
  await version();
  expect(versions()).toEqual(all(names, "1.0.0"));

  registry.refuse = "@kindsmith/models";
  expect((await script("release:publish")).status).not.toBe(0);
  const before = registry.uploads.map((name) => basename(name));
  expect(before).toEqual(expect.arrayContaining(["runtime", "validate"]));
  registry.refuse = undefined;
  const after = await publish();
  expect([...before, ...after].sort()).toEqual(names.filter((name) => name !== "python").sort());
  expect((await git("tag")).stdout).toContain("@kindsmith/models@1.0.0");
  const wheel = readFileSync(join(index.folder, "kindsmith-1.0.0-py3-none-any.whl"), "utf8");
  expect(wheel).toContain("v1_98/");
  expect(wheel).toContain("kindsmith-1.0.0.dist-info/LICENSE");

  expect(read("packages/models/package.json")).not.toContain("repository");

  await install("models", "codegen");
  expect(await evaluate('require("@kindsmith/models/package.json").repository.url')).toBe(
    "git+https://example.com/a/b.git",
  );
  const changelog = join(consumer, "node_modules/@kindsmith/codegen/CHANGELOG.md");
  expect(readFileSync(changelog, "utf8")).toContain("First release.");
  const lease = 'new (require("@kindsmith/models/v1.98/coordination.k8s.io/v1").V1Lease)().kind';
  expect(await evaluate(lease)).toBe("Lease");
  const diff = await mustRun("node_modules/.bin/kindsmith", ["diff", "1.98", "1.98"], {
    cwd: consumer,
  });
  expect(diff.stdout).toBe("none: no changes.\n");
});

const reword = (fields) => {
  fields.holderIdentity.description = "Who holds the lease just now.";
};

test("a description edit gives a patch, and untouched packages keep their versions", async () => {
  writeFiles(cwd, { "specs/1.98.json.gz": miniatureSnapshot("1.98", reword) });
  await computeChangesets();
  await version();
  expect(versions()).toEqual({
    ...all([...GENERATED, "codegen"], "1.0.1"),
    ...all(["runtime", "validate"], "1.0.0"),
  });
  expect(read("packages/models/CHANGELOG.md")).toMatch(
    /## 1\.0\.1[^#]*### Patch[^#]*holderIdentity/,
  );
  expect(await publish()).not.toContain("runtime");

  await install("models");
  const types = "node_modules/@kindsmith/models/dist/v1.98/coordination.k8s.io/v1.d.ts";
  expect(readFileSync(join(consumer, types), "utf8")).toContain("Who holds the lease just now.");
});

test("a new minor gives a minor release with its notes, even if Kubernetes drops a field", async () => {
  const snapshot = miniatureSnapshot("1.99", (fields) => {
    delete fields.strategy;
    fields.witness = { type: "string", description: "Who saw it renewed." };
  });
  writeFiles(cwd, { "specs/1.99.json.gz": snapshot });
  useMinors("1.98", "1.99");
  await computeChangesets();
  await version();
  expect(versions()).toMatchObject({
    ...all(GENERATED, "1.1.0"),
    ...all(["runtime", "validate"], "1.0.0"),
  });
  const [notes] = read("packages/pulumi-types/CHANGELOG.md").split("## 1.0.1");
  expect(notes).toContain("Added Kubernetes 1.99, under `v1.99`.");
  expect(notes).toContain("`LeaseSpec.strategy`: Removed.");
  expect(notes).toContain("`LeaseSpec.witness`: New field (string). Who saw it renewed.");
  await publish();

  await install("models");
  const problems = (minor) =>
    `require("@kindsmith/models/validate").validate(require("@kindsmith/models/${minor}").V1LeaseSpec, { witness: "a" }).length`;
  expect(await evaluate(`[${problems("v1.98")}, ${problems("v1.99")}].join()`)).toBe("1,0");
});

test("removed modules that are marked as a patch are refused", async () => {
  const before = versions();
  useMinors("1.99");
  promise("patch", GENERATED, "Tidy up.");
  const { status, stdout } = await script("release:version");
  expect(status).toBe(1);
  expect(stdout).toMatch(/Removed .*`@kindsmith\/pulumi-types\/v1\.98\/coordination\.k8s\.io\/v1`/);
  for (const name of GENERATED) expect(stdout).toContain(`@kindsmith/${name}: needs a major`);
  expect(versions()).toEqual(before);

  rmSync(join(cwd, ".changeset/by-hand.md"));
  expect(await publish()).toEqual([]);
});
