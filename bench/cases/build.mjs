import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { root, sample } from "../measure.mjs";

/** The resident memory of a process and all that it started, in megabytes. */
function treeMegabytes(pid) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const processes = table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const total = (id) =>
    processes.reduce(
      (sum, [own, parent, rss]) => sum + (own === id ? rss : parent === id ? total(own) : 0),
      0,
    );
  return total(pid) / 1024;
}

export async function* rows() {
  for (const parent of ["tools", "packages"]) {
    for (const entry of readdirSync(join(root, parent), { withFileTypes: true })) {
      if (!entry.isDirectory()) continue;
      rmSync(join(root, parent, entry.name, "dist"), { recursive: true, force: true });
    }
  }
  rmSync(join(root, "node_modules/.cache/kindsmith"), { recursive: true, force: true });
  const start = performance.now();
  const build = spawn("npm", ["run", "build", "--", "--force"], { cwd: root, stdio: "ignore" });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, treeMegabytes(build.pid));
  }, 500);
  const [status] = await once(build, "exit");
  clearInterval(watch);
  if (status !== 0) throw new Error("the build failed");
  yield {
    work: "Cold build of everything, site included",
    unit: "s",
    ours: [(performance.now() - start) / 1000],
    limit: 150,
  };
  yield { work: "Its peak memory, all processes together", unit: "MB", ours: [peak], limit: 4000 };

  const again = () => {
    const before = performance.now();
    execFileSync("npm", ["run", "build"], { cwd: root, stdio: "ignore" });
    return (performance.now() - before) / 1000;
  };
  yield {
    work: "The build when nothing changed",
    unit: "s",
    ...sample(5, { ours: again }),
  };
  yield {
    work: "The Deployment page, compressed, with all that it loads",
    unit: "kB",
    ours: [await kilobytesOf("v1.34/apps/v1/Deployment/")],
    limit: 400,
  };
}

async function kilobytesOf(path) {
  const script = join(root, "packages/docs/scripts/serve.mjs");
  const server = spawn(process.execPath, [script, "--port", "0"]);
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    const executablePath =
      process.env.KINDSMITH_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
    const browser = await chromium.launch({ executablePath });
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.goto(url + path, { waitUntil: "networkidle" });
    const sizes = await page.evaluate(() =>
      performance.getEntries().map((e) => e.transferSize ?? 0),
    );
    await browser.close();
    return sizes.reduce((sum, size) => sum + size) / 1000;
  } finally {
    server.kill();
  }
}
