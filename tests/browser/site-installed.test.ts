import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { corpus, describeWithCorpus, root, writeFiles } from "../support/paths.js";
import { mustRun, run } from "../support/run.js";
import { checkLinks } from "./links";
import {
  accessibilityFaults,
  DARK,
  PHONE,
  searchFor,
  switchTo,
  targetText,
  useSite,
} from "./support";
import { testThreeProjects } from "./three-projects";

// One installation serves every site. It is outside the repository, so that nothing resolves to
// the checkout, and it has none of the variables with which `npm run` describes the checkout.
const cwd = mkdtempSync(join(tmpdir(), "kindsmith-site-test-"));
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|config_local_prefix)|INIT_CWD|NODE_ENV|NODE_PATH)/.test(
        name,
      ),
  ),
);
const sh = (program, ...args) => mustRun(program, args, { cwd, env });
const install = (...args) =>
  sh("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);
const kindsmith = (line) => run("node_modules/.bin/kindsmith", line.split(" "), { cwd, env });
const read = (path) => readFileSync(join(cwd, path), "utf8");

let withoutDocusaurus: Record<string, unknown>;
beforeAll(async () => {
  writeFiles(cwd, { "package.json": "{}", "widget.json": JSON.stringify(sampleCrd()) });
  const pack = ["pack", "--pack-destination", cwd, "--workspace=@kindsmith/codegen"];
  await install(`./${(await mustRun("npm", pack, { cwd: root, env })).stdout.trim()}`);
  withoutDocusaurus = {
    heavy: readdirSync(join(cwd, "node_modules")).filter((name) =>
      /docusaurus|^react|typedoc/.test(name),
    ),
    markdown: await kindsmith("site widget.json --format markdown --out api"),
    html: await kindsmith("site widget.json --out public"),
  };
  await install(.../npm install (.*)/.exec(withoutDocusaurus.html.stderr)[1].split(" "));
});
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

test("the command alone writes Markdown, and says what HTML needs, as the manual does", () => {
  const { heavy, markdown, html } = withoutDocusaurus;
  expect([heavy, markdown.status, html.status]).toEqual([[], 0, 2]);
  expect(read("api/kubernetes-apis/current/acme.io/v1/Widget.md")).toContain("`size`");
  const [line] = /npm install .*/.exec(html.stderr);
  expect(readFileSync(join(root, "docs/site.md"), "utf8")).toContain(`\n${line}\n`);
});

testThreeProjects(join(cwd, "acme"), join(cwd, "node_modules/.bin/kindsmith"));

const ROUTE = `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: storefront }
spec: { hostnames: [shop.example.com] }
`;

const CONFIG = {
  version: 1,
  targets: ["models", "pulumi"],
  packages: [{ name: "@acme/gateway-api", sources: [{ git: ".", tags: "v*", paths: ["crds"] }] }],
  site: {
    title: "Acme Gateways",
    logo: "logo.svg",
    introduction: "Routes for **Acme**. Begin with [the guide](docs/guide.md).",
    links: [{ label: "Source", href: "https://example.com/acme" }],
    docs: "docs",
    examples: "samples",
  },
};

describeWithCorpus("a site of Gateway API's git tags, under a base path", () => {
  const BASE = "/acme/gateways/";
  const out = join(cwd, "public");
  let result: Awaited<ReturnType<typeof kindsmith>>;
  beforeAll(async () => {
    const git = (...args) =>
      sh("git", "-c", "user.name=t", "-c", "user.email=t@localhost", ...args);
    const history = join(corpus, "history/gateway-api");
    await git("init");
    for (const version of readdirSync(history).sort()) {
      rmSync(join(cwd, "crds"), { recursive: true, force: true });
      cpSync(join(history, version), join(cwd, "crds"), { recursive: true });
      await git("add", "crds");
      await git("commit", "-m", version);
      await git("tag", version);
    }
    writeFiles(cwd, {
      "kindsmith.config.json": JSON.stringify(CONFIG),
      "logo.svg":
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
      "samples/route.yaml": ROUTE,
      "README.md": "# Gateways at Acme\n\nRead [the guide](docs/guide.md#timeouts).\n",
      "docs/guide.md":
        "# Guide\n\n![A dot](../logo.svg)\n\n## Timeouts\n\n:::tip\nSet {them}.\n:::\n",
    });
    result = await kindsmith(`site --out public --base ${BASE} --url https://example.com`);
    if (result.status !== 0) throw new Error(result.stderr);
  });
  const site = useSite(out);
  const kind = (release, name) => `gateway-api/${release}/gateway.networking.k8s.io/v1/${name}/`;

  test("is the project's own, with nothing of ours but a credit", async () => {
    expect(result.stderr).not.toContain("warning");
    const page = await site.open("");
    expect(await page.title()).toBe("Acme Gateways");
    expect(await page.locator(".navbar__logo img").first().getAttribute("src")).toBe(
      `${BASE}logo.svg`,
    );
    await page.getByRole("link", { name: "Source" }).waitFor();
    const text = await page.locator("body").innerText();
    expect(text).toMatch(/Routes for Acme\..*HTTPRoute.*name: storefront/s);
    expect(text.match(/.*kindsmith.*/gi)).toEqual(["Built with kindsmith"]);
    expect(readdirSync(out).filter((name) => /^(v1\.|api$|kubernetes$)/.test(name))).toEqual([]);
    expect(read("public/sitemap.xml")).toContain(
      `https://example.com${BASE}${kind("v1.0.0", "Gateway")}`,
    );
  });

  test("has their Markdown pages, which the search finds", async () => {
    const page = await site.open("manual/");
    await page.getByRole("link", { name: "the guide" }).click();
    await site.arrives(page, "manual/guide/#timeouts", "Guide");
    expect(await page.locator(".theme-admonition").innerText()).toContain("Set {them}.");
    await page.getByRole("link", { name: "Releases" }).click();
    await site.arrives(page, "releases/", "Releases");
    await searchFor(page, "Guide");
    await site.arrives(page, "manual/guide/", "Guide");
  });

  test("keeps a page's image at an address that follows its path", () => {
    expect(read("public/manual/files/logo.svg")).toBe(read("logo.svg"));
  });

  test("has a page for the project, which leads to each version's changes", async () => {
    const page = await site.open("gateway-api/");
    const versions = await page.locator("tbody td:first-child").allInnerTexts();
    expect(versions).toEqual(["v1.6.1", "v1.4.1", "v1.2.1", "v1.0.0"]);
    await page
      .getByRole("link", { name: /^\d+ changes/ })
      .first()
      .click();
    await site.arrives(page, "gateway-api/v1.6.1/changes/", "What changed");
  });

  test("has no install line, because it writes no packages", async () => {
    const page = await site.open(kind("v1.4.1", "Gateway"));
    expect(await page.getByLabel("Packages").count()).toBe(0);
  });

  test("documents what its packages export, though none of kindsmith's is installed", () => {
    const pages = "public/gateway-api/v1.6.1";
    const text = (path) => read(`${pages}/${path}/index.html`).replace(/<[^>]*>/g, "");
    expect(text("models/gateway.networking.k8s.io/v1")).toContain("metadata?: V1ObjectMeta");
    expect(text("pulumi/types/gateway.networking.k8s.io/v1/input")).toMatch(
      /port: (pulumi\.)?Input&#60;number/,
    );
    expect(existsSync(join(cwd, pages, "models/meta"))).toBe(false);
  });

  test.each(["", "gateway-api/", "manual/guide/"])("is accessible at /%s", async (path) => {
    for (const options of [{}, { ...PHONE, ...DARK }]) {
      expect(await accessibilityFaults(await site.open(path, options))).toEqual([]);
    }
  });

  test("has no broken link", () => {
    const { checked, broken } = checkLinks(out, BASE);
    expect(broken).toEqual([]);
    expect(checked).toBeGreaterThan(1000);
  });

  test("has pages with constraints and history, a search and a switcher", async () => {
    const page = await site.open("");
    await switchTo(page, "v1.6.1");
    await site.arrives(page, "gateway-api/v1.6.1/", "gateway-api v1.6.1");
    await searchFor(page, "httproute rules.timeouts");
    await site.arrives(page, `${kind("v1.6.1", "HTTPRoute")}#spec.rules.timeouts`, "HTTPRoute");
    expect(await targetText(page)).toMatch(/added in v1\.2\.1.*Rule.*backendRequest/s);
    await switchTo(page, "v1.0.0");
    await page.getByLabel("Version: gateway-api v1.0.0").waitFor();
    expect(await targetText(page)).toMatch(/timeouts added in v1\.2\.1 Does not exist/);
  });

  test("says why a shared shape has another kind's name, and what its validate does", async () => {
    const models = "gateway-api/v1.6.1/models/";
    const member = "V1HTTPRouteSpecParentRefs.port";
    const page = await site.open(`${models}gateway.networking.k8s.io/v1/#${member}`);
    expect(await targetText(page)).toContain("port?: number");
    expect(await page.locator(".symbol:has(.target) .shared").innerText()).toMatch(
      /declares it once.*V1HTTPRouteSpecParentRefs/s,
    );
    expect(read(`public/${models}validate/index.html`)).toContain("comes with the engines");
  });

  test("says when a kind is not in a release", async () => {
    const page = await site.open(kind("v1.2.1", "GRPCRoute"));
    await switchTo(page, "v1.0.0");
    await page.getByText("GRPCRoute does not exist in gateway-api v1.0.0").waitFor();
  });

  test("has notes, and compares versions", async () => {
    const page = await site.open("gateway-api/v1.4.1/changes/");
    await page.getByRole("heading", { name: "BackendTLSPolicy" }).first().waitFor();
    await page.getByRole("link", { name: "Compare other versions" }).click();
    await page.getByLabel("From").selectOption("v1.0.0");
    await site.arrives(page, "compare/?api=gateway-api&from=v1.0.0&to=v1.4.1", "Compare");
    await page.locator(".subject li", { hasText: "spec.rules[].timeouts" }).first().waitFor();
  });

  test("has an example of each kind that the validator accepts", () => {
    const pages = readdirSync(join(out, "gateway-api"), { recursive: true })
      .filter((name) => /^v[^/]+\/gateway\.networking.*\.html$/.test(name))
      .map((name) => [name, readFileSync(join(out, "gateway-api", name), "utf8")]);
    const sound = (html) => html.includes("tabpanel") && !html.includes("validator still reports");
    expect(pages.length).toBeGreaterThan(20);
    expect(pages.filter(([, html]) => !sound(html)).map(([name]) => name)).toEqual([]);
  });
});

const STOCK_SITE = `export default {
  title: "Acme Handbook",
  url: "https://example.com",
  baseUrl: "/handbook/",
  favicon: "icon.svg",
  future: { v4: true },
  presets: [["classic", { docs: { routeBasePath: "/" }, blog: false, theme: { customCss: "./own.css" } }]],
  plugins: [["@kindsmith/codegen/docusaurus", { sources: ["../widget.json"], name: "@acme/widgets" }]],
  themeConfig: { navbar: { title: "Acme Handbook", items: [{ label: "API", to: "/reference/" }] } },
};
`;

describe("the plugin in a stock Docusaurus site", () => {
  const out = join(cwd, "website/build");
  const WIDGET = "reference/widgets/current/acme.io/v1/Widget/";
  beforeAll(async () => {
    writeFiles(join(cwd, "website"), {
      "docusaurus.config.js": STOCK_SITE,
      "package.json": '{ "browserslist": [">0.5%", "not dead", "not op_mini all"] }',
      "own.css": ":root { --ifm-color-primary: rgb(0, 100, 50); }",
      "static/icon.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
      "docs/index.md": `# Welcome\n\n- See [Widget](/${WIDGET}).\n`,
    });
    const options = { cwd: join(cwd, "website"), env: { ...env, NO_UPDATE_NOTIFIER: "1" } };
    await mustRun("../node_modules/.bin/docusaurus", ["build"], options);
    // This lets the tests' server host it.
    writeFiles(out, { "kindsmith-site.json": '{ "version": 1, "base": "/handbook/" }' });
  });
  const site = useSite(out);
  const styleOf = (locator, name) =>
    locator.first().evaluate((element, name) => getComputedStyle(element)[name], name);

  test("adds the reference in the site's own look, and leaves its pages alone", async () => {
    const page = await site.open("");
    expect(await styleOf(page.locator(".markdown ul"), "listStyleType")).toBe("disc");
    await page.getByRole("link", { name: "Widget" }).click();
    await site.arrives(page, WIDGET, "Widget");
    expect(await page.title()).toMatch(/^Widget.* \| Acme Handbook$/);
    expect(await styleOf(page.locator(".about a"), "color")).toBe("rgb(0, 100, 50)");
    await page.getByRole("link", { name: "Models", exact: true }).click();
    await site.arrives(page, "reference/widgets/current/models/", "widgets");
  });

  test("shows the site's own page for an address that a version lacks", async () => {
    const page = await site.open("reference/widgets/current/gone/", { missing: true });
    await page.getByRole("heading", { name: "Page Not Found" }).waitFor();
  });

  test("has its search, and is in the site's sitemap", async () => {
    const page = await site.open("reference/");
    await searchFor(page, "spec.size");
    await site.arrives(page, `${WIDGET}#spec.size`, "Widget");
    expect(await targetText(page)).toContain("size");
    expect(read("website/build/sitemap.xml")).toContain(`https://example.com/handbook/${WIDGET}`);
  });
});
