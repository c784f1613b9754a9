import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Config, Plugin } from "@docusaurus/types";
import type { ContentManifest } from "./src/build/content-folder";

const content = process.env.KINDSMITH_SITE_CONTENT;
if (!content)
  throw new Error("Build the site with `npm run build`, which writes its content first.");
const { site, routes }: ContentManifest = JSON.parse(
  readFileSync(join(content, "manifest.json"), "utf8"),
);

/** Runs before the first paint, so that a reader's chosen theme never flashes the other. */
const RESTORE_THEME = `try{document.documentElement.dataset.theme=localStorage["kindsmith.theme"]||""}catch{}`;

const reference = (): Plugin => ({
  name: "kindsmith-reference",
  contentLoaded({ actions }) {
    for (const { href, sort, page, sidebar } of routes) {
      const component = `@site/src/ui/pages/${sort}.tsx`;
      actions.addRoute({ path: href, exact: true, component, modules: { page, sidebar } });
    }
  },
  injectHtmlTags: () => ({ headTags: [{ tagName: "script", innerHTML: RESTORE_THEME }] }),
});

const config: Config = {
  title: "kindsmith",
  // Docusaurus demands an origin. No page uses it, so the site works on any host.
  url: "https://localhost",
  baseUrl: site.base,
  baseUrlIssueBanner: false,
  trailingSlash: true,
  favicon: "favicon.svg",
  customFields: { site },
  staticDirectories: ["static", join(content, "static")],
  clientModules: ["base", "layout", "prose", "tree", "pages", "search"].map(
    (name) => `./src/ui/styles/${name}.css`,
  ),
  plugins: [reference],
  future: {
    v4: { removeLegacyPostBuildHeadAttribute: true },
    faster: {
      swcJsLoader: true,
      swcJsMinimizer: true,
      swcHtmlMinimizer: true,
      lightningCssMinimizer: true,
      rspackBundler: true,
    },
  },
};

export default config;
