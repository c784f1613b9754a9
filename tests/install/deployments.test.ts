// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import {
  argoRepository,
  chart,
  FAULTS,
  fluxRepository,
  serveLamps,
} from "../support/deployments.js";
import { deployment, placesIn, withEdits } from "../support/gitops.js";
import { scratch, writeFiles } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { GitRepository, UserProject } from "../support/projects.js";
import { kindsmith } from "../support/run.js";
import { serve } from "../support/servers.js";

const user = new UserProject();
const repository = (files) => scratch({ ".git": "", ...files });

async function report(cwd, args = ["."], env = user.env) {
  const options = ["--ignore-unknown-kinds", "--format=json"];
  const { status, stdout, stderr } = await kindsmith(["validate", ...args, ...options], {
    cwd,
    env,
  });
  const { resources, summary } = JSON.parse(stdout);
  const gaps = (summary.coverage?.gaps ?? []).filter(({ cause }) => cause !== "noSchema");
  const causes = Object.fromEntries(gaps.map(({ cause, count }) => [cause, count]));
  return { status, stdout, stderr, resources, summary, causes, places: placesIn(stdout) };
}

describeWithPrograms(["helm", "kustomize", "git"], "following the deployment", () => {
  let url: string;
  beforeEach(async () => {
    ({ url } = await serveLamps());
  });

  test.each([
    ["flux", fluxRepository],
    ["argo", argoRepository],
  ])(
    "a valid %s repository passes, and each fault is found where it is written",
    async (tool, filesFor) => {
      const cwd = repository(filesFor(url));
      expect(await report(cwd)).toMatchObject({ status: 0, causes: { network: 2, noObject: 1 } });
      expect((await report(cwd, [".", "--fail-on=warning"])).status).toBe(1);
      expect(await report(cwd, [".", "--render", "--fail-on=warning"])).toMatchObject({
        status: 0,
        stderr: "",
      });

      const { places, stdout } = await report(repository(withEdits(filesFor(url), FAULTS[tool])), [
        ".",
        "--render",
      ]);
      expect(places).toEqual(FAULTS[tool].map((fault) => fault[3]).sort());
      expect(stdout).not.toContain("hunter2");
    },
  );

  test("a folder is judged as what is outside it deploys it", async () => {
    const cwd = repository(withEdits(fluxRepository(url), FAULTS.flux));
    const { places, resources } = await report(cwd, ["apps"]);
    expect(places).toEqual(
      FAULTS.flux
        .slice(0, 3)
        .map((fault) => fault[3])
        .sort(),
    );
    expect(resources).toHaveLength(3);
  });

  test("an object is checked though a patch has removed Kustomize's note of its file", async () => {
    const edit = [
      "clusters/prod/apps.yaml",
      "/spec/paused, value: true",
      "/metadata/annotations, value: {a: b}",
    ];
    const cwd = repository(withEdits(fluxRepository(url), [edit, FAULTS.flux[0]]));
    expect((await report(cwd, ["apps"])).summary).toMatchObject({ valid: 2, invalid: 1 });
  });

  test("what the user leaves out does not count as unchecked", async () => {
    const cwd = repository(withEdits(fluxRepository(url), [["shop/Chart.yaml", "v2", "["]]));
    const args = [".", "--fail-on=warning", "--exclude=shop", "--exclude=indexed.yaml"];
    expect((await report(cwd, args)).causes).toEqual({ network: 1 });
    expect((await report(cwd, [...args, "--skip-kind=HelmRelease"])).status).toBe(0);
  });

  test("a variable is refused only if it cannot come from outside", async () => {
    const unset = ["clusters/prod/settings.yaml", "COUNT", "OTHER"];
    const outside = [
      "clusters/prod/apps.yaml",
      "settings}",
      "settings}, {kind: Secret, name: vault}",
    ];
    const placesWith = async (...edits) =>
      (await report(repository(withEdits(fluxRepository(url), edits)))).places;
    expect(await placesWith(unset)).toEqual(["apps/web.yaml:6 substitution"]);
    expect(await placesWith(unset, outside)).toEqual([]);
  });

  const sync = (name, spec) =>
    `{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: ${name}}, spec: {sourceRef: {kind: GitRepository, name: flux-system}, ${spec}}}`;
  const release = (name) =>
    `{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: ${name}}}`;
  const withVariable = { "apps/web.yaml": deployment("web-${STAGE}").replace("Always", "Seldom") };

  test("a variable with no postBuild is refused, unless a webhook may add one", async () => {
    const webhook = (group) =>
      `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: a}, webhooks: [{rules: [{apiGroups: [${group}]}]}]}`;
    const refusesName = async (other) => {
      const files = { ...withVariable, "sync.yaml": sync("a", "path: apps"), "other.yaml": other };
      const { places } = await report(repository(files), ["apps"]);
      expect(places).toContain("apps/web.yaml:17 invalid");
      return places.includes("apps/web.yaml:4 invalid");
    };
    expect(await refusesName(webhook("apps"))).toBe(true);
    expect(await refusesName(release("flux-operator"))).toBe(true);
    expect(await refusesName(webhook("kustomize.toolkit.fluxcd.io"))).toBe(false);
    expect(await refusesName(release("kustomize-mutator"))).toBe(false);
  });

  test("a variable is skipped where Flux's Kustomization is in another repository", async () => {
    const { places } = await report(repository({ ...withVariable, "db.yaml": release("db") }));
    expect(places).toEqual(["apps/web.yaml:17 invalid"]);
  });

  test("a file that a deployed kustomization passes over may lack values, but have no wrong ones", async () => {
    const partial = (name) => deployment(name).replace("image: nginx", "tty: true");
    const { resources, causes } = await report(
      repository({
        "sync.yaml": sync("root", "path: apps"),
        "apps/kustomization.yaml": "resources: [listed.yaml]",
        "apps/listed.yaml": partial("listed"),
        "apps/old/patch-like.yml": partial("old"),
        "apps/old/wrong.yaml": deployment("Wrong", "a"),
        "apps/old/gone.yaml": sync("gone", "path: gone"),
        "apps/old/sync.yaml": sync("old", "path: archive"),
        "archive/web.yaml": deployment("web-${STAGE}", "a"),
        // This one is applied by hand, and is all that leads to the kustomization beside it.
        "second/first.yaml": sync("first", "path: second/app"),
        "second/app/web.yaml": partial("second"),
        "second/app/self.yaml": sync("self", "path: second"),
        "second/kustomization.yaml": "resources: []\nnamespace: a",
        "samples/kustomization.yaml": "resources: []\nnamespace: a",
        "samples/web.yaml": partial("sample"),
      }),
    );
    const found = resources.flatMap(({ name, problems }) =>
      problems.map(({ severity }) => `${name} ${severity}`),
    );
    expect(found.sort()).toEqual([
      "Wrong error",
      "listed error",
      "old warning",
      "sample error",
      "second error",
    ]);
    expect(causes).toEqual({ source: 1 });
  });

  const applicationSet = (settings, name, source) => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all}
spec:
  ${settings}
  template:
    metadata: {name: "${name}"}
    spec:
      source:
        repoURL: here
        ${source}
`;

  test.each([
    ["", "{{path.basename}}", "{{ path }}"],
    ["goTemplate: true\n  ", "{{.path.basename}}", "apps/{{ index .path.segments 1 }}"],
  ])("an ApplicationSet deploys each folder once: %j", async (go, name, path) => {
    const folders = "[{path: apps/*}, {path: apps/off*, exclude: true}]";
    const generators = `${go}generators: [{git: {repoURL: here, directories: ${folders}}}]`;
    const { resources, causes } = await report(
      repository({
        "apps/self/set.yaml": applicationSet(generators, name, `path: "${path}"`),
        ...chart("apps/shop", "a"),
        ...chart("apps/off", "a"),
      }),
    );
    const names = resources.filter(({ kind }) => kind === "Deployment").map(({ name }) => name);
    expect(names.filter((name) => name !== "release-name")).toEqual(["shop"]);
    expect(causes).toEqual({});
  });

  test("an ApplicationSet's list gives values, and what another generator deploys is still built", async () => {
    const source = 'path: shop\n        helm: {valuesObject: {pull: "{{pull}}"}}';
    const reportWith = (generator) =>
      report(
        repository({
          "set.yaml": applicationSet(`generators: [${generator}]`, "{{name}}", source),
          ...chart("shop", "shop"),
        }),
      );
    const list = (more) => `{list: {elements: [{name: a, pull: Never}, {name: b${more}}]}}`;
    const { places, resources } = await reportWith(list(", pull: Seldom"));
    expect(places).toEqual(["set.yaml:12 invalid"]);
    expect(resources.filter(({ status }) => status === "invalid")).toMatchObject([{ name: "b" }]);
    for (const generator of [list(""), "{clusters: {}}"]) {
      expect(await reportWith(generator)).toMatchObject({
        status: 0,
        summary: { valid: 1 },
        causes: { unsupported: 1 },
      });
    }
  });

  test("a release is judged as an update of the one in a commit", async () => {
    const git = new GitRepository().commit(fluxRepository(url));
    writeFiles(
      git.folder,
      withEdits(fluxRepository(url), [["shop/templates/web.yaml", "app: a", "app: b"]]),
    );
    const { resources } = await report(git.folder, [".", "--against=git:main"]);
    const refused = resources.filter(({ status }) => status === "invalid").map(({ name }) => name);
    expect(refused.sort()).toEqual(["local", "release-name"]);
  });

  test("charts, subcharts and Kustomize's charts see exactly each target's APIs", async () => {
    const probe = (name) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: ${name}-{{ .Capabilities.KubeVersion.Minor }}
  {{- range list "policy/v1beta1" "policy/v1/PodDisruptionBudget" "resource.k8s.io/v1" }}-{{ $.Capabilities.APIVersions.Has . }}{{ end }}
`;
    const probing = (folder, name) => ({
      [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
      [`${folder}/templates/a/probe.yaml`]: probe(name),
    });
    const cwd = repository({
      ...probing("top", "top"),
      ...probing("top/charts/sub", "sub"),
      ...probing("overlay/charts/inner", "inner"),
      "overlay/kustomization.yaml": "helmCharts: [{name: inner}]\n",
    });
    const { resources } = await report(cwd, [".", "--kubernetes=1.31", "--kubernetes=1.34"]);
    expect(resources.map(({ name }) => name).sort()).toEqual(
      ["inner", "sub", "top"].flatMap((name) => [
        `${name}-31-false-true-false`,
        `${name}-34-false-true-true`,
      ]),
    );
  });

  test("remote bases, remote dependencies and Kustomize's charts need --render, and then no network", async () => {
    const server = await serveLamps();
    const other = new GitRepository().commit(
      { "base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": deployment("far") },
      "v1",
    );
    const address = "https://git.example.com/acme/other";
    const project = new UserProject();
    project.redirect(address, other);
    const cwd = repository({
      "a/kustomization.yaml": `resources: ["${address}//base?ref=v1"]`,
      "b/kustomization.yaml": `helmCharts: [{name: lamps, repo: "${server.url}", version: 1.0.0, releaseName: inflated}]`,
      "c/Chart.yaml": `apiVersion: v2\nname: c\nversion: 1.0.0\ndependencies: [{name: lamps, version: 1.0.0, repository: "${server.url}"}]`,
      "d.yaml": deployment("near"),
    });
    expect(await report(cwd, ["."], project.env)).toMatchObject({
      status: 0,
      causes: { network: 3 },
    });
    const names = async () =>
      (await report(cwd, [".", "--render"], project.env)).resources
        .filter(({ kind }) => kind === "Deployment")
        .map(({ name }) => name);
    expect(await names()).toEqual(["far", "inflated", "release-name", "near"]);
    server.withdraw();
    project.redirect(address, { url: "file:///gone" });
    expect(await names()).toEqual(["far", "inflated", "release-name", "near"]);
  });

  test("--render pins ranges and branches, which only update moves", async () => {
    const server = await serveLamps();
    const base = (name) => ({
      "kustomization.yaml": "resources: [a.yaml]",
      "a.yaml": deployment(name),
    });
    const other = new GitRepository().commit(base("first"));
    const address = "https://git.example.com/acme/other";
    const project = new UserProject();
    project.redirect(address, other);
    const chartAt = (repo) =>
      `helmCharts: [{name: lamps, repo: "${repo}", version: 1.x, releaseName: a}]`;
    const settings = { version: 1, out: "out", sources: ["crd.json"], targets: ["json-schema"] };
    project.write({
      ".git": "",
      "kindsmith.config.json": JSON.stringify({ ...settings, validate: { paths: ["apps"] } }),
      "crd.json": JSON.stringify(sampleCrd()),
      "apps/a/kustomization.yaml": `resources: ["${address}?ref=main"]`,
      "apps/b/kustomization.yaml": chartAt(server.url),
      "apps/c/kustomization.yaml": chartAt(server.url.replace("http", "oci")),
    });
    const state = async () => {
      const { resources } = await report(project.folder, ["--render"], project.env);
      return [resources[0].name, ...project.pins.flatMap(({ version }) => version ?? [])];
    };
    expect(await state()).toEqual(["first", "1.0.0", "1.0.0"]);

    const lock = project.read("kindsmith.lock");
    await server.publish("1.1.0");
    other.commit(base("second"));
    project.emptyCache();
    await project.must("generate");
    await project.must("generate", "--check");
    expect(await state()).toEqual(["first", "1.0.0", "1.0.0"]);
    expect(project.read("kindsmith.lock")).toBe(lock);

    project.write({ "apps/c/kustomization.yaml": "configMapGenerator: [{name: c}]" });
    expect(await project.must("update")).toMatch(/lamps 1.x: 1.0.0 → 1.1.0\n.*1.0.0 → none/);
    project.redirect(address, { url: "file:///gone" });
    expect(await state()).toEqual(["second", "1.1.0"]);
    expect(await project.refuses("update")).toContain("cannot reach the repository");
  });

  test("no build reads another repository on this machine", async () => {
    const { folder, url } = new GitRepository().commit({
      "kustomization.yaml": "resources: [a.yaml]",
      "a.yaml": deployment("hunter2"),
      "values.yaml": "pull: hunter2",
    });
    const lender = (repoURL) =>
      `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sources: [{repoURL: here, path: shop, helm: {valueFiles: [$a/values.yaml]}}, {repoURL: "${repoURL}", ref: a}]}}`;
    const cwd = repository({
      ...chart("shop", "shop"),
      "a/kustomization.yaml": `resources: ["git::${folder}"]`,
      "b/app.yaml": lender(folder),
      "c/app.yaml": lender(url),
    });
    const { stdout, causes } = await report(cwd, [".", "--render"]);
    expect(causes).toEqual({ unsupported: 3 });
    expect(stdout).not.toContain("hunter2");
  });

  test("a path in another repository is fetched, and its findings point to what asks for it", async () => {
    const address = "https://git.example.com/acme/other";
    const files = { "plain/web.yaml": deployment("Web"), ...chart("far", "far") };
    const project = new UserProject();
    project.redirect(address, new GitRepository().commit(files));
    const cwd = repository({
      "source.yaml": `{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: other}, spec: {url: "${address}"}}`,
      "sync.yaml":
        "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}, spec: {path: plain, sourceRef: {kind: GitRepository, name: other}}}",
      "folder.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: "${address}", path: plain}}}`,
      "chart.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: b}, spec: {source: {repoURL: "${address}", path: far,\n helm: {valuesObject: {count: -1}}}}}`,
    });
    expect((await report(cwd, ["."], project.env)).causes).toEqual({ network: 3 });
    expect((await report(cwd, [".", "--render"], project.env)).places).toEqual([
      "chart.yaml:2 invalid",
      "folder.yaml:1 invalid",
      "sync.yaml:1 invalid",
    ]);
  });

  test("a fetched tree that names its parent folder writes nothing there", async () => {
    const other = new GitRepository().commit({ "plain/web.yaml": deployment("web") });
    const plain = other.git("rev-parse", "HEAD:plain");
    const input = `040000 tree ${plain}\t..\n040000 tree ${plain}\tplain\n`;
    const tree = execFileSync("git", ["mktree"], { cwd: other.folder, input, encoding: "utf8" });
    other.git("update-ref", "HEAD", other.git("commit-tree", "-m", "Change", tree.trim()));
    const address = "https://git.example.com/acme/other";
    const project = new UserProject();
    project.redirect(address, other);
    const cwd = repository({
      "a.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: "${address}", path: plain}}}`,
    });
    const TMPDIR = scratch();
    const { summary } = await report(cwd, [".", "--render"], { ...project.env, TMPDIR });
    expect(summary).toMatchObject({ valid: 1, unreadable: 0 });
    expect(readdirSync(TMPDIR)).not.toContain("web.yaml");
  });

  test("a chart of Applications is followed before the overlays that they deploy", async () => {
    const application = (path, rest) =>
      `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: ${path}}\nspec:\n  source: {repoURL: here, path: ${path}, ${rest} }\n`;
    const cwd = repository({
      "apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n",
      "apps/templates/web.yaml": application("web", "kustomize: {namePrefix: prod-}"),
      "apps/templates/made.yaml": application("made", "plugin: {}"),
      "web/kustomization.yaml": "resources: [web.yaml]",
      "web/web.yaml": deployment("web"),
      "made/kustomization.yaml": "resources: [written-by-the-plugin.yaml]",
    });
    const { status, causes, resources } = await report(cwd);
    expect([status, causes]).toEqual([0, { unsupported: 1 }]);
    expect(resources.filter(({ kind }) => kind === "Deployment").map(({ name }) => name)).toEqual([
      "prod-web",
    ]);
  });

  test("no build reads a file outside the repository", async () => {
    const folder = scratch({
      "private.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: hunter2}",
      "in/.git": "",
      "in/a/kustomization.yaml": "resources: [../../private.yaml]",
      "in/b/kustomization.yaml": "ConfigMapGenerator: [{name: a, Files: [a=../../private.yaml]}]",
      "in/c/kustomization.yaml": "transformers: [patch.yaml]",
      "in/c/patch.yaml":
        "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: ../../private.yaml}",
      "in/d/kustomization.yaml": "resources: [link.txt]",
      ...chart("in/e", "e"),
      "in/f/kustomization.yaml": "configMapGenerator: [{name: a, files: [../.git]}]",
    });
    for (const link of ["in/d/link.txt", "in/e/link.txt"])
      symlinkSync(join(folder, "private.yaml"), join(folder, link));
    const { status, stdout, stderr } = await report(join(folder, "in"), [".", "--render"]);
    expect([status, stderr.match(/outside the repository/g).length]).toEqual([2, 6]);
    expect(stdout).not.toContain("hunter2");
  });

  test("a link brings no values from outside into a release", async () => {
    const folder = scratch({
      "private.yaml":
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {values.yaml: 'pull: hunter2'}}",
      "in/.git": "",
      "in/release.yaml":
        "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: {valuesFrom: [{kind: ConfigMap, name: a}], chart: {spec: {chart: shop, sourceRef: {kind: GitRepository, name: flux-system}}}}}",
      ...chart("in/shop", "shop"),
    });
    symlinkSync(join(folder, "private.yaml"), join(folder, "in/values.yaml"));
    expect(await report(join(folder, "in"))).toMatchObject({ status: 0, causes: { values: 1 } });
  });

  test("a chart's schema makes a default build fetch nothing, however it is spelt", async () => {
    const asked = [];
    const address = await serve(({ url }, response) => asked.push(url) && response.end("{}"));
    const schemas = [
      `{"$ref": "${address}/a"}`,
      `{"\\u0024ref": "${address}/b"}`,
      `{"$schema": "${address}/c"}`,
      '{"$schema": "http://json-schema.org/draft-07/schema#", "required": ["name"]}',
    ];
    const files = schemas.map((schema, n) => ({
      ...chart(`c${n}`, "shop"),
      [`c${n}/values.schema.json`]: schema,
    }));
    const { summary, causes } = await report(repository(Object.assign({}, ...files)));
    expect([asked, summary.valid, causes]).toEqual([[], 3, { values: 1 }]);
  });

  test("generators and Jsonnet count as unchecked", async () => {
    const cwd = repository({
      "set.yaml": "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: a}}",
      "resources.yaml":
        "{apiVersion: fluxcd.controlplane.io/v1, kind: ResourceSet, metadata: {name: a}}",
      "app.yaml":
        "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: here, path: apps, directory: {recurse: true}}}}",
      "apps/web.yaml": deployment("web"),
      "apps/deep/more.jsonnet": "{}",
    });
    expect(await report(cwd)).toMatchObject({ summary: { valid: 1 }, causes: { unsupported: 3 } });
  });

  test("a failed build names its cause, and what is below it is checked", async () => {
    const name = (n) => `platform-components-for-every-cluster-${n}`;
    const levels = [1, 2, 3, 4].map((n) => [
      `${name(n)}/kustomization.yaml`,
      `resources: [../${name(n + 1)}]`,
    ]);
    const cwd = repository({
      ...Object.fromEntries(levels),
      [`${name(5)}/kustomization.yaml`]: "resources: [web.yaml, forgotten.yaml]",
      [`${name(5)}/web.yaml`]: deployment("Web"),
    });
    const { places, stderr, causes } = await report(cwd, [name(1)]);
    expect(stderr).toContain("forgotten.yaml: no such file");
    expect(places).toEqual([
      `${name(5)}/kustomization.yaml:1 unreadable`,
      `${name(5)}/web.yaml:4 invalid`,
    ]);
    expect(causes).toEqual({ failed: 1 });
  });

  test("a failed build quotes no value of a Secret", async () => {
    const patch = "kind: Secret\nstringData:\n  a: hunter2\n";
    const cwd = repository({
      "a/kustomization.yaml": "secretGenerator: [{name: a, literals: [a=hunter2, hunter2]}]",
      "b/kustomization.yaml": "secretGenerator: [{name: a, envs: [a.env]}]",
      "b/a.env": Buffer.from("A=\xffhunter2", "latin1"),
      "c/kustomization.yaml": JSON.stringify({ patches: [{ patch }] }),
      "d/kustomization.yaml": JSON.stringify({
        patches: [{ patch: patch + "  b: hunter2\n".repeat(9) }],
      }),
    });
    const { causes, stderr } = await report(cwd);
    expect(causes).toEqual({ failed: 4 });
    expect(stderr).not.toContain("hunter2");
  });

  test("the files that a transformer reads are no manifests", async () => {
    const cwd = repository({
      "kustomization.yaml": "resources: [web.yaml]\ntransformers: [scale.yaml]",
      "web.yaml": deployment("web"),
      "scale.yaml":
        "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: two.yaml}",
      "two.yaml":
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}",
    });
    expect(await report(cwd)).toMatchObject({ status: 0, summary: { valid: 1 } });
  });

  test("a missing tool counts as unchecked, and so does a chart that needs values", async () => {
    const cwd = repository({
      ...chart("a", "a"),
      "a/templates/web.yaml": '{{ required "give a name" .Values.name }}',
      "b/kustomization.yaml": "resources: [web.yaml]",
      "b/web.yaml": deployment("web"),
    });
    expect(await report(cwd)).toMatchObject({ status: 0, causes: { values: 1 } });
    const env = { ...user.env, PATH: "" };
    const { status, stdout } = await kindsmith(["validate", "."], { cwd, env });
    expect([status, stdout.split("\n").slice(2)]).toEqual([
      0,
      [
        "Not checked: 1 build (b): kustomize is not on the PATH",
        "Not checked: 1 build (a): helm is not on the PATH",
        "Covered 1 of 1 object (100%), 0 of 2 builds (0%)",
        "",
      ],
    ]);
  });

  test("a second run builds only what changed", async () => {
    const bin = scratch({
      kustomize: `#!/bin/sh\necho "$*" >>"$CALLS"\nPATH='${process.env.PATH}' exec kustomize "$@"\n`,
    });
    chmodSync(join(bin, "kustomize"), 0o755);
    const env = {
      ...new UserProject().env,
      PATH: [bin, process.env.PATH].join(delimiter),
      CALLS: join(bin, "calls"),
    };
    const overlay = (name) => ({
      [`${name}/kustomization.yaml`]: "resources: [web.yaml]",
      [`${name}/web.yaml`]: deployment(name),
    });
    const cwd = repository({ ...overlay("a"), ...overlay("b") });
    await report(cwd, ["."], env);
    writeFiles(cwd, { "b/web.yaml": deployment("B") });
    expect((await report(cwd, ["."], env)).places).toEqual(["b/web.yaml:4 invalid"]);
    const built = readFileSync(env.CALLS, "utf8").match(/(?<=repository\/)\w/g);
    expect(built.sort()).toEqual(["a", "b", "b"]);
  });
});
