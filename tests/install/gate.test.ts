import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { edited, GITOPS, placesIn } from "../support/gitops.js";
import { followGuide, installCommand } from "../support/guide.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { GitRepository, UserProject } from "../support/projects.js";
import { kindsmith, mustRun, run } from "../support/run.js";

const { env } = new UserProject();
const validate = (cwd, args = [], input = "") =>
  kindsmith(["validate", ...args], { cwd, env, input });
const places = async (cwd, args = [], input = "") =>
  placesIn((await validate(cwd, [...args, "--format", "json"], input)).stdout);

describeWithPrograms(["helm", "kustomize", "git"], "gating a pull request", () => {
  test("a valid repository gives no finding, and the summary counts what was skipped", async () => {
    expect(await validate(scratch(GITOPS))).toEqual({
      status: 0,
      stderr: "",
      stdout: `Checked 6 objects in 6 files against Kubernetes ${newestMinor()}: 6 valid, 0 invalid
Skipped 4 files of other tools, 1 encrypted value, 1 value with an unknown variable
`,
    });
  });

  test("one fault in each part is found at its source", async () => {
    const cwd = scratch(
      edited(
        ["chart/values.yaml", "80", "80000"],
        ["apps/base/web.yaml", "Always", "Sometimes"],
        ["apps/staging/kustomization.yaml", "value: 5", "value: -5"],
        ["apps/prod/sidecar.yaml", "8080", "808080"],
        ["apps/prod/secret.yaml", "immutable", "imutable"],
        ["apps/prod/ingress.yaml", "host: shop.", "host: Shop_."],
      ),
    );
    expect(await places(cwd)).toEqual([
      "apps/base/web.yaml:17 invalid",
      "apps/prod/ingress.yaml:8 invalid",
      "apps/prod/secret.yaml:7 unknown-field",
      "apps/prod/sidecar.yaml:13 invalid",
      "apps/staging/kustomization.yaml:7 invalid",
      "chart/templates/service.yaml:11 invalid",
    ]);
    const { status, stdout } = await validate(cwd, ["apps"]);
    expect(status).toBe(1);
    expect(stdout.match(/^apps\/base\/web.yaml/gm)).toHaveLength(1);

    const { stdout: rendered } = await mustRun("helm", ["template", "chart"], { cwd, env });
    expect(await places(cwd, ["-"], rendered)).toEqual(["chart/templates/service.yaml:11 invalid"]);
  });

  test("comments and exclusions in the sources hold for what is built", async () => {
    const files = edited(
      ["apps/prod/sidecar.yaml", "8080", "808080 # kindsmith-ignore: invalid"],
      ["apps/prod/secret.yaml", "immutable", "imutable"],
    );
    expect(await places(scratch(files), ["apps/prod", "--exclude", "secret.yaml"])).toEqual([]);
  });

  test("what cannot be built is named, and the rest is checked", async () => {
    const files = edited(
      ["chart/templates/service.yaml", ".Release.Name", ".Values.no.such"],
      ["apps/staging/kustomization.yaml", "../base", "../gone"],
    );
    const { status, stdout, stderr } = await validate(scratch(files));
    expect(status).toBe(2);
    expect(stdout).toContain("4 valid, 0 invalid, 2 unreadable files");
    expect(stderr).toMatch(/^apps\/staging\/kustomization.yaml:1:1: .*kustomize says.*gone/m);
    expect(stderr).toMatch(/^chart\/templates\/service.yaml:5:1: .*helm says/m);
  });

  test("a missing program is named once", async () => {
    const options = { cwd: scratch(GITOPS), env: { ...env, PATH: "" } };
    const { status, stderr } = await kindsmith(["validate", "apps"], options);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^kindsmith: .*needs kustomize, which is not on the PATH.*\n$/);
  });

  test("the Action judges rendered updates from a shallow clone, under working-directory", async () => {
    const origin = new GitRepository().commit(GITOPS);
    const base = origin.git("rev-parse", "HEAD");
    origin.commit(edited(["apps/base/web.yaml", "app: web", "app: shop"]));
    const clone = scratch();
    origin.git("clone", "--depth=1", origin.url, clone);
    installCommand(clone);
    const [step] = parse(readFileSync(join(root, "action.yml"), "utf8")).runs.steps;
    const inputs = { INPUT_PATHS: "prod\n", INPUT_AGAINST: base, INPUT_ARGUMENTS: "--var=A=b c" };
    expect(Object.keys(step.env)).toEqual(Object.keys(inputs));
    const { status, stdout } = await run("bash", ["-c", step.run], {
      cwd: join(clone, "apps"),
      env: { ...env, ...inputs, GITHUB_ACTION_PATH: root },
    });
    expect(stdout).toMatch(/^::error file=apps\/base\/web.yaml,line=8,col=7::.*spec.selector/);
    expect(stdout).toContain("3 valid, 1 invalid; 4 updates");
    expect(status).toBe(1);
  });

  test("the guide, its workflow's command and the pre-commit hook's", async () => {
    const repository = new GitRepository();
    repository.git("config", "user.name", "test");
    repository.git("config", "user.email", "test@example.com");
    const options = { cwd: repository.folder, env };
    installCommand(options.cwd);
    writeFiles(options.cwd, { ".gitignore": "node_modules\n" });
    expect(await followGuide("docs/guides/gate-a-pull-request.md", options)).toBe(2);

    repository.commit({});
    const read = (folder, file) => parse(readFileSync(join(folder, file), "utf8"));
    const { steps } = read(options.cwd, ".github/workflows/manifests.yml").jobs.validate;
    const { stdout } = await run("bash", ["-c", steps.at(-1).run], options);
    expect(stdout).toMatch(/^::error file=apps\/production\/kustomization.yaml,line=6/);
    const [hook] = read(root, ".pre-commit-hooks.yaml");
    expect((await mustRun("bash", ["-c", hook.entry], options)).stdout).toContain("1 valid");
  });
});
