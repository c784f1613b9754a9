import { join } from "node:path";
import type { Config, Plugin } from "@docusaurus/types";
import { readContent } from "../build/content-folder";
import { ownFile } from "../build/own-files";
import { NAVBAR_ITEMS } from "../shared/names";
import { referencePlugin } from "./reference-plugin";

/** Code in Markdown pages has the colours of the reference's. */
const CODE_COLOURS = {
  plain: { color: "var(--ks-text)", backgroundColor: "var(--ks-raised)" },
  styles: Object.entries({
    violet: ["keyword", "boolean"],
    green: ["string", "scalar", "inserted"],
    accent: ["key", "property", "class-name", "function"],
    muted: ["comment", "punctuation", "operator"],
    red: ["deleted"],
  }).map(([colour, types]) => ({ types, style: { color: `var(--ks-${colour})` } })),
};

/** The user's colour, made dark enough to read on a light page and light enough on a dark one. */
function styleOf(color: string): string {
  const theme = (selector: string, lightness: string, share: number) => `html:root:root${selector} {
  --ifm-color-primary: oklch(from ${color} ${lightness} c h);
  --ks-accent-soft: color-mix(in srgb, var(--ifm-color-primary) ${share}%, var(--ks-page));
}`;
  const themes = theme("", "min(l, 0.48)", 9) + theme("[data-theme=dark]", "max(l, 0.8)", 16);
  return `@supports (color: oklch(from red l c h)) { ${themes} }`;
}

/** The Docusaurus config of a site that the command builds, from the content in `work`. */
export default function siteConfig(work: string): Config {
  const content = readContent(work);
  const { site, title, tagline, url, logo, links, manual, color, footer } = content;
  const pages = new Map(manual.map((page) => [join(work, "manual", page.path), page]));
  const docs = manual.length > 0 && { path: "manual", routeBasePath: "manual", breadcrumbs: false };
  return {
    title,
    tagline,
    // Docusaurus demands an origin. Without the user's, no page names one.
    url: url ?? "https://localhost",
    customFields: { hasOrigin: url !== undefined },
    baseUrl: site.base,
    baseUrlIssueBanner: false,
    trailingSlash: true,
    onBrokenLinks: "throw",
    // A field's anchor exists only once the tree has opened it.
    onBrokenAnchors: "ignore",
    favicon: logo,
    headTags: [
      ...(logo ? [] : [{ tagName: "link", attributes: { rel: "icon", href: "data:," } }]),
      ...(color ? [{ tagName: "style", attributes: {}, innerHTML: styleOf(color) }] : []),
    ],
    staticDirectories: [],
    markdown: {
      // `.md` is CommonMark, as on GitHub, and `.mdx` is MDX.
      format: "detect",
      async parseFrontMatter(file) {
        const parsed = await file.defaultParseFrontMatter(file);
        const { defaults, slug } = pages.get(file.filePath) ?? {};
        return { ...parsed, frontMatter: { ...defaults, ...parsed.frontMatter, slug } };
      },
    },
    presets: [
      [
        "classic",
        {
          docs,
          blog: false,
          pages: false,
          debug: false,
          sitemap: url === undefined ? false : {},
        },
      ],
    ],
    plugins: [
      () => referencePlugin(async () => content) as Plugin,
      () => ({
        name: "kindsmith-site",
        getThemePath: () => ownFile("ui/site-theme"),
        getClientModules: () => [ownFile("ui/site.css")],
      }),
    ],
    themeConfig: {
      colorMode: { respectPrefersColorScheme: true },
      prism: { theme: CODE_COLOURS, additionalLanguages: ["bash", "diff"] },
      navbar: {
        title,
        logo: logo && { src: logo, alt: "" },
        items: [
          { type: NAVBAR_ITEMS.version, position: "left" },
          { type: NAVBAR_ITEMS.sections, position: "left" },
          ...(docs ? [{ label: "Manual", to: `${site.base}manual/` }] : []),
          ...links.map(({ label, href, isFile }) => ({
            label,
            position: "right",
            [href.startsWith("/") && !isFile ? "to" : "href"]: isFile ? `pathname://${href}` : href,
          })),
          { type: NAVBAR_ITEMS.search, position: "right" },
        ],
      },
      footer: { copyright: footer ?? "Built with kindsmith" },
    },
    future: {
      v4: { removeLegacyPostBuildHeadAttribute: true },
      faster: {
        swcJsLoader: true,
        swcJsMinimizer: true,
        swcHtmlMinimizer: true,
        lightningCssMinimizer: true,
        mdxCrossCompilerCache: true,
        rspackBundler: true,
        ssgWorkerThreads: true,
      },
      // The copies of the pages are in no repository.
      experimental_vcs: false,
    },
  };
}
