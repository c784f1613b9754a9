import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { changeNotes, diffApis, embeddedApi, embeddedMinors } from "@kindsmith/codegen";
import { describe, expect, test } from "vitest";
import { root } from "../support/paths.js";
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

const folder = join(root, "packages/docs/build");
const site = useSite(folder);
const DEPLOYMENT = "v1.34/apps/v1/Deployment/";
const PULL_POLICY = "spec.template.spec.containers.imagePullPolicy";

describe("a kind's page", () => {
  test("opens at the field that its address names", async () => {
    const page = await site.open(`${DEPLOYMENT}#${PULL_POLICY}`);
    expect(await targetText(page)).toMatch(/imagePullPolicy.*Image pull policy.*IfNotPresent/s);
    await page.getByRole("link", { name: "Link to spec.strategy", exact: true }).click();
    await byId(page, "spec.strategy.rollingUpdate").waitFor();
    expect(page.url()).toBe(`${site.url}${DEPLOYMENT}#spec.strategy`);
  });

  test("opens and closes fields by keyboard, and filters them", async () => {
    const page = await site.open(`${DEPLOYMENT}#spec.selector`);
    const inner = byId(page, "spec.selector.matchLabels");
    await targetText(page);
    await page.keyboard.press("Enter");
    await inner.waitFor({ state: "detached" });
    await page.keyboard.press("Space");
    await inner.waitFor();
    await page.getByLabel("Filter fields").fill("maxSurge");
    await byId(page, "spec.strategy.rollingUpdate.maxSurge").waitFor();
    const names = await page.locator(".fields .name").allInnerTexts();
    expect(names).toEqual(["spec", "strategy", "rollingUpdate", "maxSurge"]);
  });

  test("copies the example in the chosen form", async () => {
    const page = await site.open(DEPLOYMENT, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await page.getByRole("tab", { name: "Model" }).click();
    await page.keyboard.press("ArrowRight");
    // The button says "Copied" only for a moment, which a busy machine would miss.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.getByRole("tabpanel").getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^import { Deployment } from "@kindsmith\/pulumi-types\/v1.34\/apps\/v1";\n.*\}\);\n$/s,
    );
  });

  test("has an editor, which loads when it opens and knows every kind of its minor", async () => {
    const page = await site.open(DEPLOYMENT);
    const hasEditor = () =>
      page.evaluate(() => performance.getEntries().some(({ name }) => /assets\/editor/.test(name)));
    expect(await hasEditor()).toBe(false);
    await page.getByRole("button", { name: "Try it" }).click();
    await page.getByText("Valid in Kubernetes 1.34.").waitFor();
    expect(await hasEditor()).toBe(true);
    await typeAnew(page, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: 1}}");
    await page.getByRole("link", { name: "data.a" }).click();
    await site.arrives(page, "v1.34/core/v1/ConfigMap/#data.a", "ConfigMap");
    expect(await targetText(page)).toMatch(/^data/);
  });

  test("leads to its class, whose types lead on", async () => {
    const page = await site.open(DEPLOYMENT);
    await page.getByRole("link", { name: "V1Deployment", exact: true }).click();
    await byId(page, "V1Deployment.metadata").getByRole("link").click();
    await site.arrives(page, "v1.34/models/meta/v1/#V1ObjectMeta", "meta/");
    expect(await targetText(page)).toContain("class V1ObjectMeta");
  });

  test("transfers under 400 kB, and the search index only when search opens", async () => {
    const page = await site.open(DEPLOYMENT);
    await page.waitForLoadState("networkidle");
    const bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0),
    );
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThan(400_000);
    const hasIndex = () =>
      page.evaluate(() => performance.getEntries().some(({ name }) => /search\.json/.test(name)));
    expect(await hasIndex()).toBe(false);
    await page.keyboard.press("/");
    await expect.poll(hasIndex, { timeout: 30_000 }).toBe(true);
  });
});

describe("search", () => {
  test.each([
    ["Deployment", "apps/v1/Deployment/", "Deployment"],
    ["V1Container", "models/core/v1/#V1Container", "core/"],
    ["svc", "core/v1/Service/", "Service"],
    ["environment variables", "core/v1/Pod/#spec.containers.env", "Pod"],
    ["imagePullPolicy", "core/v1/Pod/#spec.containers.imagePullPolicy", "Pod"],
    [
      "spec.strategy.rollingUpdate",
      "apps/v1/Deployment/#spec.strategy.rollingUpdate",
      "Deployment",
    ],
  ])("for %s leads to its place in the chosen minor", async (query, path, heading) => {
    const page = await site.open("v1.32/");
    await searchFor(page, query);
    await site.arrives(page, `v1.32/${path}`, heading);
    if (path.includes("#")) expect(await targetText(page)).toContain(path.split(/[#.]/).at(-1));
  });

  test("keeps the minor on pages that have none, and closes on Escape", async () => {
    const page = await site.open("v1.31/");
    await page.getByRole("link", { name: "Releases" }).click();
    await site.arrives(page, "releases/", "Releases");
    await page.keyboard.press("Control+k");
    const box = page.getByLabel("Search Kubernetes 1.31");
    await box.fill("PodCertificateRequest");
    await page
      .getByRole("option", { name: /^kind PodCertificateRequest not here; in Kub/ })
      .waitFor();
    await box.fill("zzzzzz");
    await page.getByText("Nothing in Kubernetes 1.31 matches.").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });
});

describe("the version switcher", () => {
  test.each([
    [`apps/v1/Deployment/#${PULL_POLICY}`, "Deployment", "Image pull policy"],
    ["models/core/v1/#V1Container", "v1.30", "class V1Container"],
  ])("keeps the reader at %s", async (path, heading, text) => {
    const page = await site.open(`v1.34/${path}`);
    await switchTo(page, "1.30");
    await page.getByLabel("Version: Kubernetes 1.30").waitFor();
    await site.arrives(page, `v1.30/${path}`, heading);
    expect(await targetText(page)).toContain(text);
  });

  test("says that a field went, and what came in its place", async () => {
    const page = await site.open("v1.30/core/v1/Pod/#spec.resourceClaims.source");
    expect(await targetText(page)).toContain("removed in 1.31");
    await switchTo(page, "1.34");
    await page.getByLabel("Version: Kubernetes 1.34").waitFor();
    expect(await targetText(page)).toMatch(/removed in 1.31 Does not exist.*resourceClaimName/s);
  });

  test("says that a version of a kind went, and shows the field in its replacement", async () => {
    const group = "flowcontrol.apiserver.k8s.io";
    const page = await site.open(`v1.30/${group}/v1beta3/FlowSchema/#spec.rules`);
    await switchTo(page, "1.34");
    await page.getByText(`removed in 1.32. Use ${group}/v1 FlowSchema`).waitFor();
    expect(page.url()).toBe(`${site.url}v1.34/${group}/v1/FlowSchema/#spec.rules`);
    expect(await targetText(page)).toContain("rules");
  });

  test("says that a symbol does not exist", async () => {
    const page = await site.open("v1.30/models/core/v1/#V1ClaimSource");
    await switchTo(page, "1.31");
    await page.getByText("V1ClaimSource does not exist in @kindsmith/models/v1.31").waitFor();
  });
});

describe("changes", () => {
  const notesOf = (from, to, keep = () => true) =>
    changeNotes(diffApis(embeddedApi(from), embeddedApi(to)))
      .sections.flatMap(({ groups }) => groups.flatMap(({ notes }) => notes))
      .filter(({ changes }) => changes.some(keep));
  const shows = (page, notes) =>
    expect.poll(() => page.locator(".subject li").count(), { timeout: 30_000 }).toBe(notes.length);

  test("of a minor are the diff's, and lead to their fields", async () => {
    const page = await site.open("v1.31/changes/");
    await shows(page, notesOf("1.30", "1.31"));
    const subject = page.locator(".changes.breaking .subject", { hasText: "PodResourceClaim" });
    await subject.getByRole("link", { name: "View" }).click();
    await site.arrives(page, "v1.30/core/v1/Pod/#spec.resourceClaims.source", "Pod");
  });

  test("between any two minors can be filtered, and the address keeps the filters", async () => {
    const page = await site.open("compare/?from=1.31&to=1.34");
    const between = (keep) => notesOf("1.31", "1.34", keep);
    await shows(page, between());
    await page.getByLabel("Hide description changes").click();
    await shows(
      page,
      between(({ bump }) => bump !== "patch"),
    );
    await page.getByLabel("Breaking only").click();
    await shows(
      page,
      between(({ breaking }) => breaking),
    );
    await page.getByLabel("Hide alpha").click();
    const settled = ({ breaking, version, change, before }) =>
      breaking && !(change === "kind-promoted" ? before : version).includes("alpha");
    await shows(page, between(settled));
    const group = "flowcontrol.apiserver.k8s.io";
    await page.getByLabel("Group", { exact: true }).selectOption(group);
    await page.waitForURL(/group=/);
    await page.reload();
    await shows(
      page,
      between((change) => settled(change) && change.group === group),
    );
  });

  test("say so when the address names a version that the site lacks", async () => {
    const page = await site.open("compare/?from=1.2&to=1.32");
    await page.getByText("This site does not have 1.2.").waitFor();
    await shows(page, notesOf("1.31", "1.32"));
  });
});

describe("the field tree", () => {
  const POD = "spec.template.spec";

  test("shows what the server allows in that place, once", async () => {
    const page = await site.open(`${DEPLOYMENT}#${POD}.restartPolicy`);
    await targetText(page);
    expect(await page.locator(".target .wide dd > code").allInnerTexts()).toEqual(["Always"]);
    expect(await targetText(page)).toMatch(/^restartPolicy\s+string.*Default\s+"Always"/s);
    expect(await targetText(page)).not.toContain("Possible enum values");
    const rows = await byId(page, POD).locator(".fields .field-row").allInnerTexts();
    expect(rows[0]).toMatch(/^containers.*required/s);
    expect(await byId(page, `${POD}.activeDeadlineSeconds`).innerText()).toContain("not allowed");
    expect(await byId(page, `${POD}.resources`).innerText()).toContain("feature gate");
  });

  test("keeps the path in view on a deep link, and copies a link", async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await site.open(`${DEPLOYMENT}#${PULL_POLICY}`, { ...PHONE, permissions });
    await targetText(page);
    const crumbs = page.getByRole("navigation", { name: "Field path" });
    expect(await crumbs.textContent()).toBe(`Deployment.${PULL_POLICY}`);
    const [above, row] = [await crumbs.boundingBox(), await byId(page, PULL_POLICY).boundingBox()];
    expect(above.y).toBeGreaterThanOrEqual(56);
    expect(above.y + above.height).toBeLessThanOrEqual(row.y);
    await page.getByRole("link", { name: `Link to ${PULL_POLICY}` }).tap();
    await page.locator("[data-copied]").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  });

  test("keeps the filter and the field being read, in another version and on Back", async () => {
    const page = await site.open(DEPLOYMENT);
    const field = "spec.strategy.rollingUpdate.maxSurge";
    await page.getByLabel("Filter fields").fill("maxSurge");
    await byId(page, field).getByRole("button").click();
    const isAtField = async (minor) => {
      await page.getByLabel(`Version: Kubernetes ${minor}`).waitFor();
      expect(await targetText(page)).toMatch(/^maxSurge.*Default/s);
      expect(await page.getByLabel("Filter fields").inputValue()).toBe("maxSurge");
      expect(await page.locator(".fields .name").count()).toBe(4);
    };
    await switchTo(page, "1.31");
    await isAtField("1.31");
    await page.goBack();
    await isAtField("1.34");
  });

  test("has an example in each language", async () => {
    const page = await site.open(DEPLOYMENT);
    const tabs = await page.getByRole("tab").allInnerTexts();
    expect(tabs).toEqual(["YAML", "Model", "Pulumi", "Python"]);
    await page.getByRole("tab", { name: "Python" }).click();
    expect(await page.getByRole("tabpanel").innerText()).toContain("from kindsmith.v1_34.apps.v1");
    // Git ignores its code, so `pip install` of its folder would fail in a new checkout.
    expect(await page.getByLabel("Python package").innerText()).toMatch(
      /^kindsmith \d+\.\d+\.\d+(?!.*pip)/s,
    );
  });
});

describe("finding one's way", () => {
  test("a release has its own page, and no page names a package that was not published", async () => {
    const page = await site.open("latest/apps/v1/Deployment/");
    await site.arrives(page, `v${embeddedMinors().at(-1)}/apps/v1/Deployment/`, "Deployment");
    expect(await page.locator("main").innerText()).not.toContain("npm install @kindsmith");
    await page.getByRole("link", { name: "Releases" }).click();
    await site.arrives(page, "releases/", "Releases");
    expect(await page.evaluate(() => document.body.scrollHeight)).toBeLessThan(6000);
    await page.locator('a[href$="/kindsmith-models/1.1.0/"]').click();
    await site.arrives(page, "releases/kindsmith-models/1.1.0/", "@kindsmith/models 1.1.0");
    expect(await page.locator(".article").innerText()).toMatch(
      /typed client.*Added Kubernetes 1.35/s,
    );
  });

  test("the home page's links lead into the chosen version", async () => {
    const page = await site.open("v1.31/");
    await page.locator(".navbar__brand").first().click();
    await page.locator('.showcase h2 a[href^="/v1.31/"]').waitFor();
    const links = page.locator(":is(.welcome .chips, .showcase) a:not(.packages a)");
    const paths = await links.evaluateAll((all) => all.map(({ pathname }) => pathname));
    expect(paths.filter((path) => !path.startsWith("/v1.31/"))).toEqual([]);
  });

  test("the overview is grouped by purpose, and has a filter", async () => {
    const page = await site.open("v1.34/");
    const headings = () => page.locator(".group h2").allInnerTexts();
    expect((await headings()).slice(0, 2)).toEqual(["Workloads", "Networking"]);
    await page.getByLabel("Filter kinds").fill("pvc");
    expect(await page.locator(".card-title").allInnerTexts()).toEqual(["PersistentVolumeClaim"]);
    expect(await headings()).toEqual(["Storage"]);
  });

  test("a missing page offers the versions that have the kind", async () => {
    const path = "flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema/";
    const page = await site.open(`v1.34/${path}`, { missing: true });
    const offer = page.locator(".group").first();
    await offer.waitFor();
    const versions = await offer.getByRole("link").allInnerTexts();
    expect(versions).toEqual(["Kubernetes 1.31", "Kubernetes 1.30"]);
    await offer.getByRole("link").first().click();
    await site.arrives(page, `v1.31/${path}`, "FlowSchema");
  });

  test("a notice leaves the title clear on a phone, and closes", async () => {
    const page = await site.open("v1.30/flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema/", PHONE);
    await switchTo(page, "1.34");
    const notice = page.locator(".notices .notice");
    const { y } = await notice.boundingBox();
    const title = await page.getByRole("heading", { level: 1 }).boundingBox();
    expect(y).toBeGreaterThan(title.y + title.height);
    await page.getByRole("button", { name: "Close this notice" }).tap();
    await notice.waitFor({ state: "detached" });
  });
});

describe("a module's page", () => {
  test("lists every field of a constructor's argument, and its symbols on a phone", async () => {
    const page = await site.open("v1.34/models/core/v1/#V1ContainerInit.image", PHONE);
    expect(await targetText(page)).toContain("image?: string");
    const { fields } = embeddedApi("1.34").types["core/v1/Container"];
    expect(await byId(page, "V1ContainerInit").locator("dt").count()).toBe(fields.length);
    await page.getByRole("button", { name: "On this page" }).tap();
    await page.locator(".contents").getByRole("link", { name: "V1Secret", exact: true }).tap();
    await page.locator('[id="V1Secret"].target').waitFor();
  });

  test("opens with its import, and has its kinds and their constructors first", async () => {
    const page = await site.open("v1.34/models/apps/v1/");
    expect(await page.locator(".opening").innerText()).toMatch(
      /import { V1Deployment } from "@kindsmith\/models\/v1.34\/apps\/v1";.*new V1Deployment/s,
    );
    expect(await page.locator(".article h2").first().innerText()).toBe("Kinds");
    expect(await byId(page, "V1Deployment").locator("dt").first().textContent()).toMatch(/^constr/);
  });

  test("labels and links a Pulumi resource's inputs and outputs", async () => {
    const page = await site.open("v1.34/pulumi/apps/v1/");
    const headings = await byId(page, "Deployment").locator("h4").allInnerTexts();
    expect(headings.slice(0, 3)).toEqual(["Constructor", "Inputs", "Outputs"]);
    expect(await byId(page, "Deployment.spec").innerText()).toContain("outputs.DeploymentSpec");
    await byId(page, "DeploymentArgs.spec").getByRole("link", { name: "inputs.Deploy" }).click();
    await site.arrives(page, "v1.34/pulumi/types/apps/v1/input/#DeploymentSpec", "input");
    await byId(page, "DeploymentSpec").getByRole("link", { name: "As an output" }).waitFor();
  });

  test("starts with a line for each symbol if it is long, and spells out a function's type", async () => {
    const page = await site.open("v1.34/models/core/v1/");
    expect(await page.evaluate(() => document.body.scrollHeight)).toBeLessThan(25_000);
    await searchFor(page, "Quantity.parse");
    await page.waitForURL(/#Quantity\.parse$/);
    expect(await targetText(page)).toContain("static parse");
    expect(await targetText(await site.open("api/validate/#validate"))).toMatch(
      /model: .*=> Problem/s,
    );
  });

  test("is found under the path that users import from", async () => {
    const page = await site.open("v1.34/");
    await searchFor(page, "decode");
    await site.arrives(page, "api/models/#decode", "models");
    expect(await targetText(page)).toContain("function decode");
  });
});

describe("notes", () => {
  const BREAKS = "compare/?from=1.30&to=1.34&breaking=only";
  const source = (page) => page.locator(".subject li", { hasText: "resourceClaims[].source" });

  test("of a group are those that reach its kinds, with their paths and versions", async () => {
    const page = await site.open(`${BREAKS}&group=batch`);
    expect(await source(page).innerText()).toMatch(
      /Job\.spec\.template\.spec\.resourceClaims\[\]\.source: Removed.*in 1\.31/s,
    );
    await page.getByLabel("Kind", { exact: true }).selectOption("CronJob");
    await source(page).getByText("CronJob.spec.jobTemplate").waitFor();
    await page.getByLabel("Filter changes").pressSequentially("one level up");
    await page.getByText(/^1 of \d+ changes/).waitFor();
  });

  test("hide the end of an alpha version, and have links of their own", async () => {
    const page = await site.open(`${BREAKS}&alpha=hide`);
    const link = await source(page).getByRole("link", { name: "Link to" }).getAttribute("href");
    expect(await page.getByText("Promoted from").count()).toBe(0);
    const other = await site.open(link.slice(1));
    expect(await targetText(other)).toContain("resourceClaims[].source");
  });

  test("keep their filters between Changes and Compare", async () => {
    const page = await site.open("v1.31/changes/?group=batch");
    await page.getByRole("link", { name: "Compare other versions" }).click();
    await site.arrives(page, "compare/?from=1.30&to=1.31&group=batch", "Compare");
    await page.getByRole("link", { name: "Changes", exact: true }).click();
    await site.arrives(page, "v1.31/changes/?group=batch", "What changed");
  });
});

describe("accessibility", () => {
  const pages = [
    "",
    "v1.34/",
    "v1.34/apps/v1/StatefulSet/#spec.updateStrategy.type",
    "v1.34/pulumi/coordination.k8s.io/v1/#Lease",
    "v1.34/changes/",
    "compare/?breaking=only",
    "releases/",
    "manual/site/",
  ];
  test.each(pages)("of /%s, wide and light, and on a phone in the dark", async (path) => {
    for (const options of [{}, { ...PHONE, ...DARK }]) {
      const page = await site.open(path, options);
      if (path.startsWith("compare")) await page.locator(".subject").first().waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);
    }
  });

  test("of the search dialog and the phone's menu", async () => {
    const page = await site.open("v1.34/core/v1/ConfigMap/", PHONE);
    await page.getByRole("button", { name: "Toggle navigation bar" }).tap();
    await page.getByRole("link", { name: "Secret", exact: true }).tap();
    await site.arrives(page, "v1.34/core/v1/Secret/", "Secret");
    await page.getByRole("button", { name: "Search" }).tap();
    await page.keyboard.type("replicas");
    await page.getByRole("option").first().waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("of the theme button, whose choice outlasts a reload", async () => {
    const page = await site.open("releases/");
    const background = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const light = await background();
    // It goes from the system's theme to light, and then to dark.
    const button = page.getByRole("button", { name: /^Switch between dark and light/ });
    await button.press("Enter");
    await button.press("Enter");
    await page.reload();
    expect(await background()).not.toBe(light);
  });
});

test("every module of both packages has a page in every minor", () => {
  const packages = { models: "models", pulumi: "pulumi-types" };
  for (const minor of embeddedMinors()) {
    for (const [route, name] of Object.entries(packages)) {
      const files = readdirSync(join(root, `packages/${name}/dist/v${minor}`), { recursive: true });
      const modules = files.flatMap((file) => /^([^_]*)\.d\.ts$/.exec(file)?.[1] ?? []);
      const hasPage = (path) => existsSync(join(folder, `v${minor}`, route, path, "index.html"));
      expect(modules.length).toBeGreaterThan(30);
      expect(["", ...modules].filter((path) => !hasPage(path))).toEqual([]);
    }
  }
});

test("no link is broken", () => {
  const { checked, broken } = checkLinks(folder, "/");
  expect(broken).toEqual([]);
  expect(checked).toBeGreaterThan(10_000);
});
