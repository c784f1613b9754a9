// What users stored with a released kindsmith must open with this one.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import runtime from "@kindsmith/runtime/package.json" with { type: "json" };
import { describe, expect, test } from "vitest";
import { root, scratch } from "../support/paths.js";
import { UserProject } from "../support/projects.js";
import { kindsmith, mustKindsmith } from "../support/run.js";
import { serve } from "../support/servers.js";

const released = join(root, "tests/fixtures/released");

describe("the files of 5649d9a", () => {
  const commit = "5649d9a";
  const snapshot = join(released, commit, "snapshot.json.gz");
  const copy = () => {
    const cwd = scratch();
    cpSync(join(released, commit, "repository"), cwd, { recursive: true });
    return cwd;
  };

  test("the snapshot opens whole", async () => {
    const { stdout } = await mustKindsmith(["diff", "1.34", snapshot, "--format", "json"]);
    const { changes } = JSON.parse(stdout);
    expect(changes.length).toBeGreaterThan(0);
    expect(changes.filter((change) => !JSON.stringify(change).includes("example.com"))).toEqual([]);
  });

  test("the config generates over the old packages, and breaks nothing of their own", async () => {
    const cwd = copy();
    await mustKindsmith(["generate"], { cwd });
    const { stdout } = await kindsmith(["changeset", "--check"], { cwd });
    expect(stdout.match(/^@acme\/lamps[\w-]*: /gm)).toHaveLength(5);
    // Each break has an indented line. The models package passes on the runtime's client.
    const isNewRuntime = (line) => line.includes("a new major version of `@kindsmith/runtime`");
    const breaks = stdout.match(/^ .*/gm) ?? [];
    expect(breaks.map(isNewRuntime)).toEqual(runtime.version.startsWith("1.") ? [] : [true]);
  });

  test("the baselines still show a tightened bound", async () => {
    const cwd = copy();
    const crd = join(cwd, "crds/v2/lamp.yaml");
    writeFileSync(crd, readFileSync(crd, "utf8").replace("maximum: 100", "maximum: 90"));
    await mustKindsmith(["generate"], { cwd });
    const { status, stdout } = await kindsmith(["changeset", "--check"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(/@acme\/lamps: needs a major release[\s\S]*brightness/);
  });
});

describe("the files of 0e43d09", () => {
  const stored = join(released, "0e43d09");

  test("the lock opens whole", () => {
    const { entries, file } = new Lock(join(stored, "repository/kindsmith.config.json"));
    expect(entries).toEqual(JSON.parse(readFileSync(file, "utf8")).sources);
  });

  test("the config's packages are generated from the lock's pins, which stay", async () => {
    const project = new UserProject();
    cpSync(join(stored, "repository"), project.folder, { recursive: true });
    project.redirect("https://git.test/desks.git", { url: join(stored, "desks.bundle") });
    const proxy = await serve((_, answer) => answer.end(readFileSync(join(stored, "lamp.yaml"))));
    Object.assign(project.env, { http_proxy: proxy, npm_config_http_proxy: proxy });
    const lock = project.read("kindsmith.lock");

    // The third package needs helm.
    await project.must("generate", "--package", "desks,lamps");
    expect(project.read("kindsmith.lock")).toBe(lock);
    // The repository has a later tag, in which this field is gone.
    expect(project.read("packages/desks/json-schema/dist/acme.io/v1.json")).toContain('"height"');
    expect(project.read("lamps/json-schema/dist/acme.io/v1.json")).toContain('"watts"');
  });

  test("a site is replaced by its marker's list, and the user's file stays", async () => {
    const out = scratch({ CNAME: "apis.acme.io" });
    cpSync(join(stored, "site"), out, { recursive: true });
    const lamp = readFileSync(join(stored, "lamp.yaml"), "utf8");
    const cwd = scratch({ "ramp.yaml": lamp.replace("Lamp", "Ramp").replaceAll("lamps", "ramps") });
    await mustKindsmith(["site", "ramp.yaml", "--format", "markdown", "--out", out], { cwd });
    const page = (kind) => join(out, `kubernetes-apis/current/acme.io/v1/${kind}.md`);
    expect([page("Lamp"), page("Ramp"), join(out, "CNAME")].map(existsSync)).toEqual([
      false,
      true,
      true,
    ]);
  });
});
