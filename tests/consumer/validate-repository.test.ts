// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadApi, validatorOf } from "@kindsmith/codegen";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { createValidator } from "@kindsmith/validate";
import { cel } from "@kindsmith/validate/cel";
import { describe, expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { deployment, GITOPS, placesIn } from "../support/gitops.js";
import { samplesIn } from "../support/manual.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { GitRepository } from "../support/projects.js";
import { kindsmith } from "../support/run.js";

const NO_SETTINGS = { "kindsmith.config.json": '{"version":1}' };
const validate = (cwd, ...args) => kindsmith(["validate", ...args], { cwd });

async function report(files, ...args) {
  const cwd = typeof files === "string" ? files : scratch({ ...NO_SETTINGS, ...files });
  const { status, stdout, stderr } = await validate(cwd, ...args, "--format", "json");
  return { status, stderr, places: placesIn(stdout), ...JSON.parse(stdout) };
}

const configMap = (name, rest = "") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const lamp = (size) => ({
  apiVersion: "acme.io/v1",
  kind: "Lamp",
  metadata: { name: "a" },
  spec: { size },
});

describe("a repository that is not rendered", () => {
  test("gives no finding, counts what it skips, and gives one hint", async () => {
    const { status, stderr, summary } = await report(GITOPS, "--no-render");
    expect(summary).toMatchObject({ valid: 3, errors: 0, warnings: 0 });
    expect(summary.skipped).toEqual({
      templates: 1,
      patches: 1,
      toolFiles: 10,
      encryptedValues: 1,
      unknownValues: 1,
    });
    expect(summary.skippedFiles).toContainEqual({
      file: "apps/prod/sidecar.yaml",
      reason: "patches",
    });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^kindsmith: pass --render.*\n$/)]);
  });

  test("a file that an overlay has commented out may lack what its patches add", async () => {
    const service = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {type: NodePort}\n";
    const files = {
      "prod/kustomization.yaml": "resources:\n  # - ../off.yaml # for now\n",
      "off.yaml": service,
      "alone.yaml": service,
    };
    const { resources } = await report(files, ".", "--no-render");
    expect(resources.map(({ file, problems }) => `${file} ${problems[0].severity}`)).toEqual([
      "alone.yaml error",
      "off.yaml warning",
    ]);
  });

  test("an Ansible role's templates are no manifests, but its files are", async () => {
    const { summary, places } = await report(
      {
        "roles/web/tasks/main.yml": "- name: a",
        "roles/web/templates/a.yaml": configMap("a", "{% if a %}\n"),
        "roles/web/files/b.yaml": configMap("B"),
      },
      ".",
    );
    expect([summary.unreadable, places]).toEqual([0, ["roles/web/files/b.yaml:4 invalid"]]);
  });

  test("a file that is named is always judged", async () => {
    const args = ["apps/prod/sidecar.yaml", "--exclude", "apps", "--no-render"];
    expect((await report(GITOPS, ...args)).summary.invalid).toBe(1);
  });

  test("a Namespace has the name that its kustomization gives it", async () => {
    const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: _}\n";
    const kustomization = "namespace: shop\nresources: [used.yaml]\n";
    const files = {
      "kustomization.yaml": kustomization,
      "used.yaml": namespace,
      "unused.yaml": namespace,
    };
    expect((await report(files, ".", "--no-render")).places).toEqual(["unused.yaml:3 invalid"]);
  });

  test("a manifest that lacks its kind is not taken for another tool's file", async () => {
    const files = { "a.yaml": configMap("a").replace("kind", "Kind") };
    expect((await report(files, ".")).places).toEqual(["a.yaml:1 required"]);
  });
});

test("a duplicate key is an error only where Kustomize reads it", async () => {
  const twice = configMap("a", "data: {a: b, a: c}\n");
  const files = { "kustomization.yaml": "resources: [a.yaml]", "a.yaml": twice, "b.yaml": twice };
  const { resources } = await report(files, ".", "--no-render");
  expect(resources.map(({ file, status }) => `${file} ${status}`)).toEqual([
    "a.yaml invalid",
    "b.yaml valid",
  ]);
});

test("--exclude-ignored leaves out what git ignores", async () => {
  const files = {
    ".gitignore": "out\n*.tmp.yaml",
    "a.yaml": configMap("a"),
    "b.tmp.yaml": "[",
    "out/c.yaml": "[",
  };
  const { folder } = new GitRepository().commit(files);
  const { status, summary } = await report(folder, ".", "--exclude-ignored");
  expect([status, summary.valid, summary.skipped]).toEqual([0, 1, { excludedFiles: 2 }]);
});

test("exclusions and skipped kinds are counted", async () => {
  const files = {
    "a/old/x.yaml": "[",
    "a/b/x.draft.yaml": "[",
    "b/old/x.yaml": configMap("A"),
    "c.yaml": deployment("A"),
  };
  const args = [
    "--exclude",
    "./a/old/",
    "--exclude",
    "*.draft.yaml",
    "--skip-kind",
    "Job,apps/Deployment",
  ];
  const { places, summary } = await report(files, ".", ...args);
  expect(places).toEqual(["b/old/x.yaml:4 invalid"]);
  expect(summary.skipped).toMatchObject({ excludedFiles: 2, objects: 1 });
});

test("a comment silences one code, on its line or in its object only", async () => {
  const item = (name) => `- {apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}}}\n`;
  const { places, summary } = await report(
    {
      "line.yaml": configMap(
        "a",
        "data:\n  a: 1 # kindsmith-ignore: wrong-type\n  b: 1\n  # kindsmith-ignore: invalid, wrong-type\n  c: 1\n  d: 1 # kindsmith-ignore: invalid\n",
      ),
      "list.yaml": `apiVersion: v1\nkind: List\nitems:\n${item("A")}# kindsmith-ignore-object: invalid\n${item("B")}${item("C")}`,
      "manual.yaml": samplesIn("docs/validation.md", "yaml").find((text) =>
        text.includes("-ignore"),
      ),
      "object.yaml": `# kindsmith-ignore-object: invalid\n${configMap("A")}---\n${configMap("B")}`,
    },
    ".",
  );
  expect(places).toEqual([
    "line.yaml:10 wrong-type",
    "line.yaml:7 wrong-type",
    "list.yaml:4 invalid",
    "list.yaml:7 invalid",
    "object.yaml:10 invalid",
  ]);
  expect(summary.skipped.silencedFindings).toBe(6);
});

test.each(["\r\n", "\r\r\n", "\r"])("a comment finds its line after %j", async (lineEnd) => {
  const text = configMap("A # kindsmith-ignore: invalid").replaceAll("\n", lineEnd);
  expect((await report({ "a.yaml": text }, "a.yaml")).places).toEqual([]);
});

describe("variables", () => {
  test("what Flux refuses is an error, and an empty value takes the default", async () => {
    const texts = ["x${A-b}", "${a.b}", "${A[@]}", "${UNSET}", "${PAIR}", "${EMPTY=c}", "$${A} $$"];
    const maps = texts.map((text) => configMap("a", `data:\n  a: ${text}\n`)).join("---\n");
    const { resources } = await report({ "a.yaml": maps }, ".", "--var=EMPTY=", "--var=PAIR=a: b");
    expect(resources.map(({ problems }) => problems[0]?.code)).toEqual([
      ...Array(5).fill("substitution"),
      undefined,
      undefined,
    ]);
  });

  const files = {
    "default.yaml": configMap("${NAME:=${OTHER:-a}}"),
    "escaped.yaml": configMap("$${NAME}"),
    "number.yaml": configMap("a", "data:\n  port: ${PORT:=80}\n"),
    "off.yaml": configMap(
      "${NAME:=a}",
      "  labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}\n",
    ),
    "unknown.yaml": configMap("${WHO}", "date: {}\n"),
  };
  const always = ["escaped.yaml:4 invalid", "off.yaml:4 invalid", "unknown.yaml:5 unknown-field"];
  const open = { "kindsmith.config.json": '{"version":1,"validate":{"variables":{}}}' };
  const flux =
    "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  postBuild: {}\n";

  test.each([
    ["off, all is text", {}, [], ["default.yaml:4 invalid", "unknown.yaml:4 invalid"]],
    ["off, beside Flux's postBuild", { "flux.yaml": flux }, ["--ignore-unknown-kinds"], []],
    ["on", open, ["--var", "OTHER=B"], ["default.yaml:4 invalid", "number.yaml:6 wrong-type"]],
    ["on, with quotes in a value", open, ["--var", 'PORT="80"'], []],
    [
      "on, with no other source",
      {},
      ["--var=PORT='80'", "--var=OTHER="],
      ["unknown.yaml:4 substitution"],
    ],
  ])("%s", async (_, more, args, expected) => {
    const { places } = await report({ ...files, ...more }, ".", ...args);
    expect(places).toEqual([...always, ...expected].sort());
  });
});

test("the config gives the paths, the CRDs of its packages and the settings", async () => {
  const packages = [
    { name: "@acme/lamps", sources: ["crds"] },
    { name: "@acme/gone", sources: ["gone"] },
  ];
  const cwd = scratch({
    "kindsmith.config.json": JSON.stringify({
      version: 1,
      packages,
      validate: { paths: ["apps"], exclude: ["apps/old"] },
    }),
    "crds/lamp.json": JSON.stringify(sampleCrd("Lamp", "acme.io")),
    "apps/lamp.json": JSON.stringify(lamp("big")),
    "apps/old/a.yaml": "[",
  });
  const { status, places, stderr } = await report(join(cwd, "crds"));
  expect([status, places]).toEqual([1, ["../apps/lamp.json:1 wrong-type"]]);
  expect(stderr).toMatch(/^kindsmith: warning: the CRDs of @acme\/gone are not used: .*\n$/);
});

test("warnings fail only with --fail-on warning, and SARIF has paths from the root", async () => {
  const cwd = scratch({
    ".git": "",
    "a b/c.yaml": "apiVersion: v1\nkind: Endpoints\nmetadata: {name: a}\n",
  });
  expect((await validate(cwd, ".")).status).toBe(0);
  const { status, stdout } = await validate(
    join(cwd, "a b"),
    ".",
    "--fail-on=warning",
    "--format=sarif",
  );
  const described = { text: expect.stringMatching(/\w+ \w+/) };
  const physicalLocation = { artifactLocation: { uri: "a%20b/c.yaml" }, region: { startLine: 1 } };
  expect(status).toBe(1);
  expect(JSON.parse(stdout).runs).toMatchObject([
    {
      tool: {
        driver: {
          name: "kindsmith",
          rules: [
            {
              id: "deprecated",
              shortDescription: described,
              fullDescription: described,
              help: described,
            },
          ],
        },
      },
      results: [{ ruleId: "deprecated", level: "warning", locations: [{ physicalLocation }] }],
    },
  ]);
  const empty = await validate(cwd, ".", "--skip-kind=Endpoints", "--format=sarif");
  expect(JSON.parse(empty.stdout).runs[0].results).toEqual([]);
});

test.each([
  ["empty input", {}, ["-"]],
  ["a folder of other tools' files", { "values.yaml": "a: b" }, ["."]],
  ["a glob that leaves out everything", { "a.yaml": configMap("a") }, [".", "--exclude=*"]],
])("%s does not pass", async (_, files, args) => {
  const { status, stderr } = await validate(scratch({ ...NO_SETTINGS, ...files }), ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining("no object was checked")]);
});

test("a tool's kind is checked when there is a schema for it", async () => {
  const group = "meta.pkg.crossplane.io";
  const files = {
    "crd.json": JSON.stringify(sampleCrd("Lamp", group)),
    "a/lamp.json": JSON.stringify({ ...lamp("big"), apiVersion: `${group}/v1` }),
    "a/map.yaml": configMap("a"),
  };
  expect((await report(files, "a", "--crd=crd.json")).places).toEqual(["a/lamp.json:1 wrong-type"]);
  expect(await report(files, "a")).toMatchObject({ status: 0, summary: { valid: 1 } });
});

test("validatorOf finds what the command finds in a CRD", async () => {
  const size = { type: "integer", "x-kubernetes-validations": [{ rule: "self.no()" }] };
  const crd = sampleCrd("Lamp", "acme.io", { size });
  const api = await loadApi(["1.34"]);
  const check = await validatorOf(api);
  const kind = api.kinds.find((each) => each.kind === crd.kind);
  const messages = (problems) => problems.map(({ message }) => message);
  const { resources } = await report({ "a.json": JSON.stringify(crd) }, "a.json");
  expect(resources[0].status).toBe("invalid");
  expect(messages(check(kind, crd))).toEqual(messages(resources[0].problems));
});

describe("--against", () => {
  const inNamespace = (text, name) => text.replace("spec:", `  namespace: ${name}\nspec:`);

  test.each([
    ["the only one", { shop: "old" }, 1],
    ["the one in default", { shop: "new", default: "old" }, 1],
    ["any, if all refuse it", { shop: "old", test: "older" }, 1],
    ["any, if one takes it", { shop: "old", test: "new" }, 0],
  ])("an object with no namespace updates %s", async (_, apps, invalid) => {
    const dump = Object.entries(apps).map(([name, app]) => inNamespace(deployment("a", app), name));
    const files = { "dump.yaml": dump.join("---\n"), "new.yaml": deployment("a", "new") };
    const { summary } = await report(files, "new.yaml", "--against=dump.yaml");
    expect(summary).toMatchObject({ invalid, updates: 1 });
  });

  test.each([
    ["helm.sh/hook: pre-upgrade", 0],
    ["kustomize.toolkit.fluxcd.io/force: enabled", 0],
    ["argocd.argoproj.io/hook: PreSync", 0],
    ["argocd.argoproj.io/sync-options: 'Force=true,Replace=true'", 0],
    ["argocd.argoproj.io/sync-options: Replace=true", 1],
  ])("a Job with %s has %i updates", async (annotation, updates) => {
    const job = (tag) =>
      `apiVersion: batch/v1\nkind: Job\nmetadata: {name: a, annotations: {${annotation}}}\nspec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "a:${tag}"}]}}}`;
    const { summary } = await report(
      { "old.yaml": job(1), "new.yaml": job(2) },
      "new.yaml",
      "--against=old.yaml",
    );
    expect(summary).toMatchObject({ updates, invalid: updates });
  });

  test.each([["."], ["new"], ["new/a"]])("a renamed folder is followed from %s", async (path) => {
    const repository = new GitRepository().commit({
      "old/a/web.yaml": deployment("web", "a"),
      "old/b/web.yaml": deployment("web", "b"),
    });
    rmSync(join(repository.folder, "old"), { recursive: true });
    writeFiles(repository.folder, {
      "new/a/web.yaml": deployment("web", path === "new/a" ? "c" : "b"),
      "new/b/web.yaml": deployment("web", "b"),
    });
    const { places } = await report(repository.folder, path, "--against=git:main");
    expect(places).toEqual(["new/a/web.yaml:8 immutable"]);
  });

  test("the command gives the library's problems and the server's verdict on each update", async () => {
    const lines = readFileSync(join(root, "tests/fixtures/updates.jsonl"), "utf8")
      .trim()
      .split("\n");
    const rows = lines.map((line) => JSON.parse(line));
    const list = (key) =>
      JSON.stringify({ apiVersion: "v1", kind: "List", items: rows.map((row) => row[key]) });
    const crd = JSON.stringify(rows.find((row) => row.crd).crd);
    const cwd = scratch({ "old.json": list("old"), "new.json": list("object"), "crd.json": crd });
    const { resources, summary } = await report(
      cwd,
      "new.json",
      "--against=old.json",
      "--crd=crd.json",
    );
    const api = await loadApi(["1.34", join(cwd, "crd.json")]);
    const classOf = modelClasses(api);
    const library = (object, old) => {
      const { type } = api.kinds.find(({ kind }) => kind === object.kind);
      return createValidator({ cel })(classOf(type), object, { manifest: true, old });
    };
    const texts = (problems) =>
      problems.map(({ path, code, message }) => `${path} ${code} ${message}`).sort();
    expect(summary.updates).toBe(rows.length);
    expect(resources.map(({ problems }) => texts(problems))).toEqual(
      rows.map(({ object, old }) => texts(library(object, old))),
    );
    expect(resources.map(({ status }) => status === "valid")).toEqual(
      rows.map(({ accepted }) => accepted),
    );
  });

  test("a commit pairs each cluster's own object, follows a move, and survives a broken file", async () => {
    const repository = new GitRepository().commit({
      "a/web.yaml": deployment("web", "a"),
      "b/web.yaml": deployment("web", "b"),
      "before.yaml": deployment("moved"),
      "mended.yaml": "[",
      "only/api.yaml": deployment("api"),
    });
    rmSync(join(repository.folder, "before.yaml"));
    writeFiles(repository.folder, {
      "b/web.yaml": deployment("web", "a"),
      "after.yaml": deployment("moved", "changed"),
      "mended.yaml": configMap("a"),
      "second/api.yaml": deployment("api", "another-cluster"),
    });
    const { status, places, stderr } = await report(
      repository.folder,
      ".",
      "--against",
      "git:main",
    );
    expect([status, places]).toEqual([1, ["after.yaml:8 immutable", "b/web.yaml:8 immutable"]]);
    expect(stderr).toMatch(/warning: git:main: mended.yaml:1.*count as new/);
    expect((await validate(repository.folder, ".", "--against=git:gone")).status).toBe(2);
  });

  test("a dump's namespace counts, and an unknown value hides only its own change", async () => {
    const dump = [
      inNamespace(deployment("a"), "default"),
      inNamespace(deployment("b"), "other"),
      deployment("c"),
    ];
    const now = [
      deployment("a", "x"),
      inNamespace(deployment("b", "x"), "third"),
      deployment("c", "${APP}"),
    ];
    const files = {
      "dump.yaml": dump.join("---\n"),
      "new.yaml": now.join("---\n"),
      "kindsmith.config.json": '{"version":1,"validate":{"variables":{}}}',
    };
    const { places } = await report(files, "new.yaml", "--against=dump.yaml");
    expect(places).toEqual(["new.yaml:8 immutable"]);
  });

  test("the manual's recipe for existing resources and a new CRD", async () => {
    const crd = sampleCrd("Lamp", "acme.io", { size: { type: "integer", maximum: 5 } });
    const cwd = scratch({
      "existing.yaml": JSON.stringify(lamp(9)),
      "new-crd.yaml": JSON.stringify(crd),
    });
    const recipe = samplesIn("docs/validation.md", "sh").find((text) =>
      text.includes("new-crd.yaml"),
    );
    const statuses = [];
    for (const [, args] of recipe.matchAll(/^kindsmith validate (.*)/gm)) {
      statuses.push((await validate(cwd, ...args.split(" "))).status);
    }
    expect(statuses).toEqual([1, 0]);
  });
});

test.each([
  [["--var", "a-b=c"], /--var takes NAME=VALUE/],
  [["--against", "gone.yaml"], /gone.yaml: no such file or folder\n/],
  [["--against", "origin/main"], /no such file or folder; .* write git:origin\/main\n/],
  [["--against", ""], /--against is empty/],
  [["--fail-on", "warnings"], /did you mean "warning"/],
])("%j is wrong usage", async (args, message) => {
  const result = await validate(scratch({ "a.yaml": configMap("a") }), ".", ...args);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("an empty dump as the old objects gets a warning", async () => {
  const files = { "new.yaml": configMap("a"), "dump.yaml": "" };
  const { status, stderr } = await report(files, "new.yaml", "--against", "dump.yaml");
  expect(status).toBe(0);
  expect(stderr).toContain("dump.yaml: there is no object here, so every object counts as new");
});

// biome-ignore format: one case a line
test.each([
  ["kustomization.yaml", "resources: []", /:1:1: error: this is a file for Kustomize; pass --render/],
  ["kustomization.yml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", /for Kustomize; pass --render/],
  ["Chart.yaml", "apiVersion: v2\nname: a", /:1:1: error: this describes a Helm chart; pass --render/],
  ["kustomization.yaml", "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization", /give its CRD with --crd/],
])("naming %s with --no-render says what to do: %j", async (name, text, message) => {
  const result = await validate(scratch({ ...NO_SETTINGS, [name]: text }), name, "--no-render");
  expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(message) });
});
