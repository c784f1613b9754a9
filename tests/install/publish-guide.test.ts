// Follows docs/guides/publish-packages.md from an empty folder. The tests are one story, in order.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blocksOf } from "../support/manual.js";
import { root } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith, GitRepository } from "../support/projects.js";
import { startRegistry } from "../support/release-copy.js";
import { home, pack, UserShell } from "../support/user-shell.js";

const blocks = blocksOf("docs/guides/publish-packages.md");
const followed = new Set();
const user = new UserShell("apis");
let [registry, charts, gateway, addresses] = [];

/** Writes a section's files and runs its commands one by one. Returns what they printed. */
async function follow(section, shell = user) {
  let printed = "";
  for (const block of blocks.filter(({ heading }) => heading === section)) {
    followed.add(block);
    const text = Object.entries(addresses).reduce(
      (body, [example, real]) => body.replaceAll(example, real),
      block.body,
    );
    if (block.title) shell.write({ [block.title]: text });
    else for (const command of text.trim().split("\n")) printed += await shell.must(command);
  }
  return printed;
}

/** Returns what was published, with the versions that the registry now calls the latest. */
async function release() {
  registry.uploads.length = 0;
  await follow("Release");
  const published = {};
  for (const name of registry.uploads) {
    const packument = await (await fetch(registry.url + name)).json();
    published[name] = packument["dist-tags"].latest;
  }
  return published;
}

async function serveChart() {
  const author = new UserShell("chart", {
    "queue/Chart.yaml": "apiVersion: v2\nname: queue\nversion: 2.1.0\n",
    "queue/crds/queue.yaml": crdWith("Queue", "name"),
  });
  await author.must("helm package queue && helm repo index .");
  const server = createServer(({ url }, response) =>
    response.end(readFileSync(join(author.cwd, url === "/index.yaml" ? url : "queue-2.1.0.tgz"))),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

describeWithPrograms(["git", "helm"], "the guide to publishing", () => {
  beforeAll(async () => {
    [registry, charts] = await Promise.all([startRegistry(home), serveChart()]);
    gateway = new GitRepository().commit(
      { "crds/a.json": crdWith("Route", "host", "port") },
      "v1.0.0",
    );
    Object.assign(user.env, {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.${gateway.url}.insteadOf`,
      GIT_CONFIG_VALUE_0: "https://example.com/gateway.git",
    });
    addresses = {
      "/path/to/kindsmith-codegen.tgz": (await pack(join(home, "packed"), "codegen"))[0],
      "https://charts.example.com": `http://127.0.0.1:${charts.address().port}`,
    };
  });

  afterAll(() => {
    registry?.stop();
    charts?.close().closeAllConnections();
  });

  test("init makes a repository whose workflows pass actionlint", async () => {
    await follow("Make the repository");
    expect(user.json("package.json").devDependencies["@kindsmith/codegen"]).toMatch(
      /^file:vendor\//,
    );
    await user.must(`bash "${root}/scripts/release/actionlint.sh" .github/workflows/*.yml`);
  });

  test("the first release publishes all three packages", async () => {
    user.useRegistry(registry);
    await follow("List your APIs");
    expect(await release()).toEqual({
      "@acme/gateway": "0.1.0",
      "@acme/platform": "0.1.0",
      "@acme/queue": "0.1.0",
    });
    expect(user.read("packages/queue/models/CHANGELOG.md")).toContain("from queue 2.1.0.");
  });

  test("a new field of our own is a minor release of that package alone", async () => {
    expect(await follow("Change one of your CRDs")).toContain("@acme/queue: unchanged.");
    expect(await release()).toEqual({ "@acme/platform": "0.2.0" });
  });

  test("a tag that drops a field is a major release of that package alone", async () => {
    gateway.commit({ "crds/a.json": crdWith("Route", "host") }, "v1.1.0");
    expect(await follow("Follow another project's releases")).toContain("v1.0.0 → v1.1.0");
    expect(await release()).toEqual({ "@acme/gateway": "1.0.0" });
    // As the workflows do: the lockfile agrees with the new versions, and nothing is left to do.
    await user.must("npm ci --dry-run && npm run check");
  });

  test("a consumer installs a package and finds its notes", async () => {
    const consumer = new UserShell("consumer", { "package.json": "{}" });
    consumer.useRegistry(registry);
    expect(await follow("Use a package", consumer)).toMatch(
      /## 1\.0\.0.*Updated to gateway v1\.1\.0\..*`spec\.port`: Removed.*## 0\.1\.0.*from gateway v1\.0\.0/s,
    );
    expect(consumer.json("node_modules/@acme/gateway/package.json").repository).toEqual({
      type: "git",
      url: "git+https://example.com/acme/apis.git",
      directory: "packages/gateway/models",
    });
    const route = 'new (require("@acme/gateway/acme.io/v1").V1Route)().kind';
    expect(await consumer.must(`node -p '${route}'`)).toBe("Route\n");
  });

  test.each([
    [
      "an unreachable source",
      ["https://example.com/gateway.git", "file:///nowhere"],
      /nowhere.*: cannot/,
    ],
    ["a missing tag", ['"tags": "v*"', '"ref": "v9.0.0"'], /gateway.*v9\.0\.0/],
    ["a moved tag", undefined, /v1\.1\.0.*--force/s],
  ])("%s is a clear error, and changes nothing", async (_, edit, cause) => {
    const config = user.read("kindsmith.config.json");
    if (edit) user.write({ "kindsmith.config.json": config.replace(...edit) });
    else gateway.commit({ "crds/a.json": crdWith("Route", "other") }, "v1.1.0");
    for (const command of ["generate", "update"]) {
      const emptyCache = `KINDSMITH_CACHE=$(mktemp -d "${home}/cache-XXXX")`;
      const result = await user.run(`${emptyCache} node_modules/.bin/kindsmith ${command}`);
      expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    }
    user.write({ "kindsmith.config.json": config });
    expect(await user.must("git status --porcelain")).toBe("");
  });

  test("the site has each release, and no command of the guide was left out", async () => {
    await follow("Build the site");
    expect(user.read("reference/gateway/v1.1.0/changes.md")).toContain("port");
    expect(blocks.filter((block) => !followed.has(block))).toEqual([]);
  });

  test("the rest target works beside TypeScript 7", async () => {
    await user.must("npm install --save-dev typescript@7");
    expect(user.json("node_modules/typescript/package.json").version).toMatch(/^7\./);
    await user.must(
      "node_modules/.bin/kindsmith generate config/crd --target rest --standalone --out out",
    );
    expect(await user.must("cat out/rest/dist/acme.io/v1.d.ts")).toContain("/databases");
  });
});
