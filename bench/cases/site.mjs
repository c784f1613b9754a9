import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { bin, corpus, remove, sample, work, write } from "../measure.mjs";

const env = { ...process.env, KINDSMITH_CACHE: join(work, "site/cache") };

/** Builds a site with no cache. The peak memory is that of its largest process. */
function build(...args) {
  for (const path of ["site/out", "site/cache"]) remove(path);
  const usage = write("site/usage", "");
  const hook = write(
    "site/usage.cjs",
    `process.on("exit", () => require("fs").appendFileSync(${JSON.stringify(usage)}, " " + process.resourceUsage().maxRSS));`,
  );
  const options = {
    cwd: work,
    env: { ...env, NODE_OPTIONS: `-r ${JSON.stringify(hook)}` },
    stdio: "pipe",
  };
  const start = performance.now();
  execFileSync(process.execPath, [bin, "site", ...args, "--out", "site/out"], options);
  const peaks = readFileSync(usage, "utf8").split(" ").map(Number);
  return { seconds: (performance.now() - start) / 1000, megabytes: Math.max(...peaks) / 1024 };
}

/** A repository with one tag for each folder of CRDs. Gives its config. */
function repositoryOf(name, folders) {
  const packages = [{ name, sources: [{ git: ".", tags: "v*", paths: ["crds"] }] }];
  remove(`site/${name}`);
  const config = write(
    `site/${name}/kindsmith.config.json`,
    JSON.stringify({ version: 1, packages }),
  );
  const user = ["-c", "user.name=bench", "-c", "user.email=bench@localhost"];
  const git = (...args) =>
    execFileSync("git", [...user, ...args], { cwd: dirname(config), stdio: "pipe" });
  git("init");
  for (const [index, folder] of folders.entries()) {
    remove(`site/${name}/crds`);
    cpSync(folder, join(dirname(config), "crds"), { recursive: true });
    git("add", "crds");
    git("commit", "--allow-empty", "-m", "Release");
    git("tag", `v1.${index}.0`);
  }
  return config;
}

function historyOf(project) {
  const folder = join(corpus, "history", project);
  return readdirSync(folder)
    .sort()
    .map((version) => join(folder, version));
}

/** Seconds from saving HTTPRoute's CRD until `--serve` has the page with that edit. An open page asks every 0.3 s. */
async function timesToPreview(config, rounds) {
  const child = spawn(
    process.execPath,
    [bin, "site", "--serve", "--port", "0", "--config", config],
    { env },
  );
  try {
    const errors = child.stderr.toArray();
    const said = String(await Promise.race([once(child.stdout, "data"), errors]));
    const [url] = /(?<=^The site is at )\S+/.exec(said) ?? [];
    if (!url) throw new Error(`site --serve did not start: ${said}`);
    const crds = join(dirname(config), "crds");
    const file = join(
      crds,
      readdirSync(crds).find((name) => name.includes("httproutes")),
    );
    const text = readFileSync(file, "utf8");
    const page = `${url}preview.json?/gateway-api/next/gateway.networking.k8s.io/v1/HTTPRoute/`;
    const times = [];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      writeFileSync(file, text.replaceAll("HTTPRoute provides", `Edit ${round}.`));
      const signal = AbortSignal.timeout(60_000);
      while (!(await (await fetch(page, { signal })).text()).includes(`Edit ${round}.`))
        await setTimeout(50);
      times.push((performance.now() - start) / 1000);
    }
    return times;
  } finally {
    child.kill();
  }
}

export async function* rows() {
  const releases = historyOf("gateway-api");
  const gateway = repositoryOf("gateway-api", releases);
  const timed = (config, format) => () => build("--config", config, "--format", format).seconds;
  const subject = `The site of Gateway API's ${releases.length} releases`;
  yield { work: subject, unit: "s", ...sample(3, { ours: timed(gateway, "html") }) };
  yield {
    work: "The same as Markdown",
    unit: "s",
    ...sample(5, { ours: timed(gateway, "markdown") }),
  };
  const saved = await timesToPreview(gateway, 5);
  yield {
    work: "`site --serve`, from saving a CRD to its new page",
    unit: "s",
    ours: saved,
    limit: 3,
  };

  const flux = historyOf("flux-source-controller");
  const [few, many] = [20, 200].map((tags) => {
    const folders = Array.from(
      { length: tags },
      (_, n) => flux[Math.floor((n * flux.length) / tags)],
    );
    return timed(repositoryOf(`flux-${tags}`, folders), "markdown");
  });
  const growth = sample(1, { ours: many, theirs: few });
  yield { work: "Markdown of 200 tags", unit: "s", peer: "of 20 tags", ...growth };

  const provider = dirname(write("site/provider/.keep", ""));
  execFileSync("tar", ["-xzf", join(corpus, "large/provider-aws-v2.6.0.tar.gz"), "-C", provider]);
  const { seconds, megabytes } = build(provider);
  yield { work: "The provider's HTML site", unit: "s", ours: [seconds], limit: 300 };
  yield { work: "Its peak memory", unit: "MB", ours: [megabytes], limit: 4000 };
}
