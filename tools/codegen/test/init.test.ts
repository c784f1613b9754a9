import { join } from "node:path";
import { CATALOG } from "@kindsmith/core/sources/catalog/catalog";
import { expect, test } from "vitest";
import { samplesIn } from "../../../tests/support/manual.js";
import { scratch } from "../../../tests/support/paths.js";
import { crdWith, GitRepository, UserProject } from "../../../tests/support/projects.js";
import { SITE_BUILDERS } from "../src/init/ci-settings.js";

const json = JSON.stringify;
const FROM_GIT = { kindsmith: "git+https://example.com/kindsmith.git" };

/** A folder in which the command was installed from a git URL, and which has no config yet. */
function installed(manifest = {}) {
  const project = new UserProject();
  const checkout = new GitRepository(project.folder);
  checkout.git("clean", "--force");
  checkout.git("remote", "add", "origin", "https://me:secret@example.com/acme/apis.git");
  project.write({
    "package.json": json({ devDependencies: FROM_GIT, ...manifest }, null, "\t"),
    "lamps/config/crd/lamp.json": crdWith("Lamp", "a"),
  });
  return project;
}

test("each API becomes a package, from a folder and from the catalogue", async () => {
  const project = installed();
  const { git, paths } = CATALOG.get("gateway-api");
  const folder = paths[0].replace(/\/\*.*/, "");
  project.redirect(
    git,
    new GitRepository().commit({ [`${folder}/a.yaml`]: crdWith("Route", "a") }, "v9.0.0"),
  );
  await project.must("init", "lamps/config/crd", "gateway-api", "--scope", "acme");
  expect(JSON.parse(project.read("kindsmith.config.json"))).toMatchObject({
    $schema: "./node_modules/kindsmith/tools/codegen/dist/config.schema.json",
    standalone: true,
    repository: "https://example.com/acme/apis.git",
    packages: [
      { name: "@acme/lamps", sources: ["lamps/config/crd"] },
      { name: "@acme/gateway-api", sources: [{ catalog: "gateway-api", version: "v9.0.0" }] },
    ],
  });
  await project.must("generate", "--check");
  await project.must("changeset");
  expect(project.read(".changeset/kindsmith.acme+gateway-api.md")).toContain(
    "First release, from gateway-api v9.0.0.",
  );
});

test("nothing that is there is overwritten, and a second run changes nothing", async () => {
  const project = installed({ name: "@acme/app", scripts: { check: "mine" }, workspaces: ["app"] });
  const mine = { "README.md": "Mine", ".github/workflows/ci.yml": "mine" };
  project.write(mine);
  const { stdout, stderr } = await project.run("init");
  expect(stdout).toContain("Kept your README.md.");
  expect(stderr).toContain('kept your script "check"');
  expect(project.state()).toMatchObject(mine);
  expect(JSON.parse(project.read("package.json"))).toEqual({
    name: "@acme/app",
    workspaces: ["app", "packages/*/*"],
    scripts: expect.objectContaining({ check: "mine", generate: expect.any(String) }),
    devDependencies: { "@changesets/cli": expect.any(String), ...FROM_GIT },
  });
  const before = project.state();
  await project.must("init");
  expect(project.state()).toEqual(before);
  expect(await project.refuses("init", "lamps")).toContain("init overwrites nothing");
});

test("what a .gitignore would keep from the workflows gets a warning", async () => {
  const project = installed();
  project.write({ ".gitignore": "dist/\n" });
  const { stderr } = await project.run("init", "lamps", "--scope", "acme");
  expect(stderr).toContain("git ignores packages/lamps/models/dist,");
  expect(stderr).toContain("add node_modules/ to your .gitignore");
  expect((await installed().run("init", "lamps")).stderr).not.toContain("warning");
});

test("a Go module gets no vendor folder, which would stop its build", async () => {
  const project = installed({ devDependencies: {} });
  project.write({ "go.mod": "module example.com/lamps\n" });
  await project.must("init");
  const paths = Object.keys(project.state());
  const tarball = paths.find((path) => path.endsWith(".tgz"));
  expect(tarball).toMatch(/^third_party\//);
  expect(project.read("package.json")).toContain(`"file:${tarball}"`);
});

test.each([
  [["lamps", "missing"], "missing: no such file"],
  [["--scope", "Acme!"], "--scope takes"],
  [["--target", "modles"], "modles"],
  [["--repository", "https://me:secret@example.com/a"], "no user name or password"],
  [["--repository", `https://${"secret".repeat(16)}@example.com/a`], "no user name or password"],
  [["http://me:secret@127.0.0.1:1/crds.yaml"], "would put this URL's user and password"],
  [["helm:http://127.0.0.1:1/lamps?token=secret"], "would put this URL's query"],
])("init %j is refused, and writes nothing", async (args, cause) => {
  const message = await installed().refuses("init", ...args);
  expect(message).toContain(cause);
  expect(message).not.toContain("secret");
});

test.each([
  ["SIGINT", "writeFileSync", 9],
  ["SIGKILL", "renameSync", 4],
])("init can be repeated after %s at a %s", async (signal, operation, count) => {
  const project = installed();
  const hook = `
    const fs = require("node:fs"), real = fs.${operation};
    let calls = 0;
    fs.${operation} = (...args) => {
      if (String(args[0]).includes("staging") && ++calls === ${count}) process.kill(process.pid, "${signal}");
      return real(...args);
    };`;
  const before = project.state();
  project.env.NODE_OPTIONS = `--require=${join(scratch({ "hook.cjs": hook }), "hook.cjs")}`;
  expect((await project.run("init", "lamps", "--scope", "acme")).status).toBe(signal);
  if (signal === "SIGINT") expect(project.state()).toEqual(before);
  project.env.NODE_OPTIONS = "";
  await project.must("init", "lamps", "--scope", "acme");
  await project.must("generate", "--check");
  expect(Object.keys(project.state()).filter((path) => path.includes("staging"))).toEqual([]);
});

test("the site's workflow installs what the manual says", () => {
  expect(samplesIn("docs/site.md", "sh")).toContain(`npm install --save-dev ${SITE_BUILDERS}\n`);
});
