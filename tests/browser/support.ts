import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { serve } from "../../packages/docs/test/serving";

function chromiumPath() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.KINDSMITH_CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("There is no chromium on PATH; install it or set KINDSMITH_CHROMIUM.");
  return path;
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const DARK = { colorScheme: "dark" };

/**
 * Serves a built site to Chromium for the enclosing suite. A test fails if a page of it logs an
 * error or asks another host for anything; such a request is not sent.
 */
export function useSite(folder) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serve>>;
  let complaints = [];
  beforeAll(async () => {
    server = await serve(folder);
    site.url = server.url;
    browser = await chromium.launch({ executablePath: chromiumPath() });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    const found = complaints;
    complaints = [];
    expect(found).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.stop();
  });

  const site = {
    /** With `missing`, the address is one that the site does not have. */
    async open(path, { missing = false, ...options } = {}) {
      const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("console", (message) => {
        if (missing && message.location().url === site.url + path) return;
        if (["error", "warning"].includes(message.type())) complaints.push(message.text());
      });
      await page.route(
        ({ href }) => !href.startsWith(site.url),
        (route) => {
          complaints.push(`asked for ${route.request().url()}`);
          return route.abort();
        },
      );
      await page.goto(site.url + path);
      await page.waitForSelector("html[data-has-hydrated=true]");
      return page;
    },
    /** Waits until the page is at this address of the site, and has drawn it. */
    async arrives(page, path, heading) {
      await page.waitForURL(site.url + path);
      await page.getByRole("heading", { level: 1, name: heading }).waitFor();
    },
  };
  return site;
}

export const byId = (page, id) => page.locator(`[id="${id}"]`);

/** The text of the field that the address names, once it is on the screen. */
export async function targetText(page) {
  await page.waitForFunction(() => {
    const top = document.querySelector(".target")?.getBoundingClientRect().top;
    return top >= 56 && top < innerHeight;
  });
  return page.locator(".target").innerText();
}

export async function switchTo(page, version) {
  await page.locator(".switcher summary").click();
  await page.locator(".switcher").getByRole("link", { name: version }).click();
}

export async function searchFor(page, query) {
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: /^Search/ }).waitFor();
  await page.keyboard.type(query);
  await page.keyboard.press("Enter");
}

/** What axe finds against WCAG 2.2 AA and its best practices, and a page wider than its window. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // A row half under the sticky header would count as too small a target.
    scrollTo(0, 0);
    const { violations } = await window.axe.run({
      resultTypes: ["violations"],
      rules: { "target-size": { enabled: true } },
    });
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, "scrolls sideways"] : faults;
  });
}

/** Replaces all that the open editor holds, as pasting does. */
export async function typeAnew(page, text) {
  await page.getByRole("textbox", { name: "Manifests" }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}
