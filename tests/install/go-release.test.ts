// A consumer gets modules by their tags, from a local repository that git takes for a hosted one.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustKindsmith, mustRun } from "../support/run.js";

const ADDRESS = "github.com/kindsmith-test/apis";
const config = {
  version: 1,
  out: "packages",
  targets: ["go"],
  repository: `https://${ADDRESS}`,
  packages: ["lamps", "fans"].map((name) => ({ name, sources: [`${name}.json`] })),
};
const repositoryWith = (settings) =>
  scratch({
    "lamps.json": JSON.stringify(sampleCrd("Lamp")),
    "fans.json": JSON.stringify(sampleCrd("Fan")),
    "kindsmith.config.json": JSON.stringify({ ...config, ...settings }),
  });

test("each package is its own module, which go get finds by the tag of its folder", async () => {
  const cwd = repositoryWith();
  const home = scratch({ config: `[url "file://${cwd}"]\ninsteadOf = https://${ADDRESS}\n` });
  const env = {
    ...process.env,
    ...{ GIT_CONFIG_GLOBAL: join(home, "config"), GIT_ALLOW_PROTOCOL: "file" },
    ...{
      GOPRIVATE: ADDRESS,
      GOPROXY: "direct",
      GOMODCACHE: join(home, "modules"),
      GOFLAGS: "-modcacherw",
    },
  };
  const git = (...args) =>
    mustRun("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd, env });
  await git("init");
  await mustKindsmith(["generate"], { cwd });
  const versions = { lamps: "1.2.0", fans: "2.0.0" };
  for (const [name, version] of Object.entries(versions)) {
    const file = join(cwd, "packages", name, "go/package.json");
    writeFileSync(file, readFileSync(file, "utf8").replace('"0.0.0"', `"${version}"`));
  }
  await mustKindsmith(["generate"], { cwd });
  await git("add", "-A");
  await git("commit", "-m", "Release");
  for (const [name, version] of Object.entries(versions)) {
    await git("tag", `packages/${name}/go/v${version}`);
  }

  writeFiles(home, { "go.mod": "module consumer\n" });
  const wanted = ["lamps/go", "fans/go/v2", "fans/go/typed"].map(
    (path) => `${ADDRESS}/packages/${path}@latest`,
  );
  const { stdout } = await mustRun("go", ["mod", "download", "-json", ...wanted], {
    cwd: home,
    env,
  });
  expect(stdout.match(/(?<="Version": ").*(?=")/g)).toEqual([
    "v1.2.0",
    "v2.0.0",
    expect.stringMatching(/^v0\.0\.0-/),
  ]);
});

test("two packages cannot be one module", async () => {
  const cwd = repositoryWith({ options: { "go-module": "a.io/b" } });
  expect(await kindsmith(["generate"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("lamps and fans would both be the Go module a.io/b"),
  });
});
