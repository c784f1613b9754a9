import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/paths.js";
import { mustRun } from "../support/run.js";
import { checkLinks } from "./links";
import {
  accessibilityFaults,
  byId,
  DARK,
  PHONE,
  searchFor,
  switchTo,
  targetText,
  typeAnew,
  useSite,
} from "./support";

export function crd(kind, properties, version = "v1") {
  const plural = `${kind.toLowerCase()}s`;
  const spec = { type: "object", properties };
  const schema = {
    openAPIV3Schema: { type: "object", description: `A ${kind}.`, properties: { spec } },
  };
  const additionalPrinterColumns = [
    { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
  ];
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${plural}.acme.io` },
    spec: {
      group: `${plural}.acme.io`,
      scope: "Namespaced",
      names: { kind, plural, shortNames: [plural.slice(0, 2)], categories: ["acme"] },
      versions: [{ name: version, served: true, storage: true, schema, additionalPrinterColumns }],
    },
  });
}

const hosts = {
  type: "array",
  maxItems: 9,
  description: "Do *not* guess:\n\n1. Ask.\n2. Wait.",
  items: {
    type: "string",
    maxLength: 60,
    description: "A host's name.",
    "x-kubernetes-validations": [
      { rule: "self != 'localhost'", messageExpression: "'may not be ' + self" },
    ],
  },
};
const engine = { type: "string", enum: ["postgres", "mysql"], description: "What runs it." };
const size = { type: "integer" };

/** What the project's repository holds at each of its tags. */
const TAGS = {
  "v1.0.0": [crd("Database", { hosts, size }), crd("Cache", { size }, "v1beta1")],
  "v1.1.0": [crd("Database", { hosts, size, engine }), crd("Cache", { size, hosts }, "v1beta1")],
  "v1.2.0": [
    crd("Database", { hosts, size: { ...size, maximum: 100 }, engine }),
    crd("Cache", { size, hosts, engine }, "v1beta1"),
  ],
};

const CONFIG = {
  version: 1,
  out: "packages",
  targets: ["models", "go", "python"],
  packages: [
    { name: "@acme/platform", sources: [{ git: ".", tags: "v*", paths: ["crds"] }] },
    { name: "@acme/queues", sources: ["./queue.json"] },
    { name: "@acme/lamps", sources: ["./lamp.json"], targets: ["python"] },
  ],
  site: {
    title: "Acme APIs",
    introduction: "README.md",
    names: { platform: "Acme Platform" },
    color: "#00a060",
    footer: "Made at **Acme**.",
    links: [{ label: "Start", href: "/platform/latest/" }],
    docs: "docs",
    examples: "samples",
  },
};

const FILES = {
  "kindsmith.config.json": JSON.stringify(CONFIG),
  "queue.json": crd("Queue", {
    retention: { type: "string", description: "How long a message stays." },
  }),
  "lamp.json": crd("Lamp", { watts: size }),
  "logo.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="19" fill="teal"/></svg>',
  "README.md":
    "# Acme\n\n![Our mark](logo.svg)\n\nRead [the guide](docs/guide.md) and [the log](CHANGELOG.md).\n",
  "CHANGELOG.md": "# Changelog\n\n## 1.2.0\n\n- Databases have a ceiling.\n",
  "docs/guide.md": `# Guide

See [the newest](/platform/v1.2.0/) or <a href="../README.md">the start</a>.

<img src="../logo.svg" alt="A dot">

## Backups

> [!WARNING]
> Snapshots are taken nightly.
`,
  "samples/database.yaml": `apiVersion: databases.acme.io/v1
kind: Database
metadata:
  name: orders
spec:
  size: 20 # In gigabytes.
`,
  "packages/platform/models/package.json": '{ "name": "@acme/platform", "version": "2.0.0" }',
  "packages/platform/models/CHANGELOG.md": "## 2.0.0\n\n- Updated to v1.2.0.\n- A faster client.\n",
};

/** Makes the repository of a company with three projects. */
export async function writeRepository(cwd) {
  const git = (...args) =>
    mustRun("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...args], { cwd });
  writeFiles(cwd, FILES);
  await git("init");
  for (const [tag, [database, cache]] of Object.entries(TAGS)) {
    writeFiles(cwd, { "crds/database.json": database, "crds/cache.json": cache });
    await git("add", "crds", "packages");
    await git("commit", "-m", tag);
    await git("tag", tag);
  }
  await git("tag", "@acme/platform@2.0.0");
}

export const DATABASE = "platform/v1.2.0/databases.acme.io/v1/Database/";

/** The base path is also a project's name, as with the hosting command in the manual. */
export function testThreeProjects(cwd, kindsmith) {
  describe("a site of three projects, under a base path", () => {
    const out = join(cwd, "public");
    beforeAll(async () => {
      await writeRepository(cwd);
      const args = ["site", "--out", "public", "--base", "/platform/"];
      expect((await mustRun(kindsmith, args, { cwd })).stderr).not.toContain("warning");
    });
    const site = useSite(out);
    const isShown = (image) => image.evaluate((element) => element.decode().then(() => true));

    test("has no broken link", () => {
      expect(checkLinks(out, "/platform/").broken).toEqual([]);
    });

    test("shows Markdown as GitHub does, and its links lead to the reference", async () => {
      const page = await site.open("");
      expect(await isShown(page.getByAltText("Our mark"))).toBe(true);
      await page.getByRole("link", { name: "the log" }).click();
      await page.getByText("Databases have a ceiling.").waitFor();
      await searchFor(page, "nightly snapshots");
      await site.arrives(page, "manual/guide/#backups", "Guide");
      expect(await isShown(page.getByAltText("A dot"))).toBe(true);
      expect(await page.locator(".theme-admonition-warning").innerText()).toContain("nightly");
      expect(await page.getByText("the start").getAttribute("href")).toBe("/platform/manual/");
      await page.getByRole("link", { name: "the newest" }).click();
      await site.arrives(page, "platform/v1.2.0/", "v1.2.0");
    });

    test("has addresses that last, and says all of a list and its items", async () => {
      const path = `${DATABASE}#spec.hosts[0]`;
      const page = await site.open(path.replace("v1.2.0", "latest"));
      await site.arrives(page, path, "Database");
      expect(await targetText(page)).toMatch(
        /Do not guess.*Each item\s+A host's name.*Rule on each item.*'may not be ' \+ self/s,
      );
      const list = byId(page, "spec.hosts").locator("ol");
      expect(await list.evaluate((element) => getComputedStyle(element).listStyleType)).toBe(
        "decimal",
      );
    });

    test("tells a kind's package, history, names, columns and operations", async () => {
      const page = await site.open(DATABASE);
      const text = await page.locator("main").innerText();
      expect(text).toMatch(/^Database\s.*npm install @acme\/platform@2\.0\.0/s);
      expect(text).toMatch(/Age\s+\.metadata.*POST\s+\/apis\/databases.acme.io\/v1\/namespaces/s);
      expect(text).toMatch(/Short names\s+da\s+Categories\s+acme/);
      expect(text).toContain("# In gigabytes.");
      await page.getByRole("link", { name: "1 change, 1 breaking" }).click();
      await page.getByText(/^1 of \d+ changes/).waitFor();
    });

    test("gives a release its own page", async () => {
      const page = await site.open(DATABASE);
      await page.getByRole("link", { name: "released", exact: true }).click();
      await site.arrives(page, "releases/acme-platform/2.0.0/", "@acme/platform 2.0.0");
      expect(await page.locator(".article").innerText()).toMatch(
        /on \d{4}-.*faster client.*Updated to/s,
      );
    });

    test("has a project's own navigation on its page, and finds another's fields", async () => {
      const page = await site.open("lamps/");
      await page.getByLabel(/^Version: lamps/).waitFor();
      expect(await page.getByRole("link", { name: "Models", exact: true }).count()).toBe(0);
      await searchFor(page, "retention");
      await site.arrives(page, "queues/current/queues.acme.io/v1/Queue/#spec.retention", "Queue");
    });

    test("compares the chosen version, with filters that agree", async () => {
      const page = await site.open("platform/v1.1.0/");
      await page.getByRole("link", { name: "Compare" }).click();
      await page.getByText("2 of 2 changes").waitFor();
      expect(await page.locator(".pickers select").last().inputValue()).toBe("v1.1.0");
      await page.getByLabel("Kind", { exact: true }).selectOption("Database");
      await page.getByLabel("Group", { exact: true }).selectOption("caches.acme.io");
      await page.locator(".subject", { hasText: "spec.hosts" }).waitFor();
      await page.getByLabel("Stable only").click();
      await page.getByText("0 of 2 changes").waitFor();
      await switchTo(page, "v1.2.0");
      await expect.poll(() => page.locator(".pickers select").last().inputValue()).toBe("v1.2.0");
    });

    test("outlives a malformed fragment", async () => {
      const page = await site.open(`${DATABASE}#%zz`);
      await page.getByText("%zz does not exist").waitFor();
      await page.evaluate('location.hash = "%yy"');
      await page.getByText("%yy does not exist").waitFor();
    });

    test("serves its Markdown, which llms.txt lists", async () => {
      const [, href] = /\[Database.*?\]\((.*?)\)/.exec(readFileSync(join(out, "llms.txt"), "utf8"));
      expect(await (await fetch(new URL(href, site.url))).text()).toMatch(
        /^# Database.*\| `hosts`/s,
      );
    });

    test("has the project's name, colour and footer", async () => {
      const page = await site.open(DATABASE);
      await page.getByLabel("Version: Acme Platform v1.2.0").waitFor();
      expect(await page.locator("footer").innerText()).toBe("Made at Acme.");
      const colour = await page
        .locator(".about a")
        .first()
        .evaluate((link) => getComputedStyle(link).color);
      expect(colour).toMatch(/^oklch\(0\.48 [\d.]+ 15\d/);
    });

    test("judges what the reader types, completes it, and writes it in each language", async () => {
      const page = await site.open(DATABASE);
      const requests = [];
      page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
      await page.getByRole("button", { name: "Try it" }).click();
      await page.getByText("Valid in Acme Platform v1.2.0.").waitFor();
      await page.keyboard.press("Control+End");
      await page.keyboard.type("  eng");
      await page.getByRole("option", { name: /^engine/ }).click();
      await page.keyboard.type("my");
      await page.getByRole("option", { name: "mysql" }).waitFor();
      // CodeMirror ignores a key that comes right after its list.
      await page.waitForTimeout(200);
      await page.keyboard.press("Tab");
      await page.keyboard.insertText("\n  hosts: [localhost]");
      const findings = page.getByRole("list", { name: "Findings" });
      await findings.getByText("may not be localhost").waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);
      await findings.getByRole("link", { name: "spec.hosts[0]" }).click();
      expect(await targetText(page)).toContain("A host's name.");

      await typeAnew(page, `${FILES["samples/database.yaml"]}  engine: mysql\n`);
      await page.getByText("Valid in Acme Platform v1.2.0.").waitFor();
      await page.getByRole("tab", { name: "Go" }).click();
      await page
        .getByRole("tabpanel")
        .getByText(/Engine:.*mysql/i)
        .waitFor();
      await page.getByRole("tab", { name: "YAML" }).click();
      expect(requests.filter((each) => !/^GET [^?]*\.(js|json)$/.test(each))).toEqual([]);
      await switchTo(page, "v1.0.0");
      await page.getByText("Not valid in Acme Platform v1.0.0: 1 error.").waitFor();
    });

    test("opens a note's example in the editor, for either version", async () => {
      const page = await site.open("platform/v1.2.0/changes/", PHONE);
      await page.getByRole("button", { name: "Try the example" }).click();
      await page.getByText("Not valid in Acme Platform v1.2.0: 1 error.").waitFor();
      await page.getByRole("link", { name: "spec.size" }).waitFor();
      expect(await page.locator(".example").boundingBox()).toMatchObject({ x: 16, width: 328 });
      await page.locator(".example select").selectOption("v1.1.0");
      await page.getByText("Valid in Acme Platform v1.1.0.").waitFor();
    });

    test("with --serve, shows the working tree as the next version, and follows it", async () => {
      const child = spawn(kindsmith, ["site", "--serve", "--port", "0"], { cwd });
      onTestFinished(() => void child.kill());
      const ended = once(child, "exit").then(() => child.stderr.toArray());
      const said = String(await Promise.race([once(child.stdout, "data"), ended]));
      expect(said).toMatch(/^The site is at /);
      const built = site.url;
      site.url = /http:\S+/.exec(said)[0];
      onTestFinished(() => void Object.assign(site, { url: built }));
      const page = await site.open(DATABASE.replace("v1.2.0", "next"));
      writeFiles(cwd, { "crds/database.json": crd("Database", { size, replicas: size }) });
      await byId(page, "spec.replicas").getByText("added in next").waitFor();

      // Each save puts the rebuild off, so all of this is seen without one.
      const notice = page.getByRole("complementary", { name: "Preview" });
      await notice.getByText("being rebuilt").waitFor();
      writeFiles(cwd, { "crds/bucket.json": crd("Bucket", { size }) });
      await page.locator(".kindsmith-sidebar").getByRole("link", { name: "Bucket" }).click();
      await site.arrives(page, "platform/next/buckets.acme.io/v1/Bucket/", "Bucket");
      await page.reload();
      await byId(page, "spec.size").waitFor();

      writeFiles(cwd, { "crds/bucket.json": "{" });
      await notice.getByText(/behind your files: .*bucket\.json/).waitFor();
      await page.goto(site.url + DATABASE.replace("v1.2.0", "next"));
      for (const name of ["bucket", "database"]) rmSync(join(cwd, `crds/${name}.json`));
      await page.getByRole("heading", { name: "Page not found" }).waitFor();

      // The rebuild brings the manual, and then nothing is behind.
      await page.goto(`${site.url}manual/guide/`);
      writeFiles(cwd, { "docs/guide.md": "# Guide\n\nRewritten.\n" });
      await notice.getByText("being rebuilt").waitFor();
      await page.getByText("Rewritten.").waitFor({ timeout: 200_000 });
      await page.waitForResponse("**/preview.json");
      expect(await notice.count()).toBe(0);
    });

    test.each([DATABASE, "releases/acme-platform/2.0.0/"])("is accessible at /%s", async (path) => {
      expect(await accessibilityFaults(await site.open(path, { ...PHONE, ...DARK }))).toEqual([]);
    });
  });
}
