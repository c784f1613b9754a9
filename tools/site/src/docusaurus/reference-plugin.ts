import { copyFileSync, cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Plugin, RouteConfig } from "@docusaurus/types";
import type { ContentManifest } from "../build/content-folder";
import { ownFile } from "../build/own-files";
import { PLUGIN_NAME } from "../shared/names";

/** The Docusaurus plugin that draws the content which `load` gives. */
export function referencePlugin(load: () => Promise<ContentManifest>): Plugin<ContentManifest> {
  return {
    name: PLUGIN_NAME,
    loadContent: load,
    getThemePath: () => ownFile("ui/theme"),
    getClientModules: () =>
      ["reference.css", "ui/limit-prefetching.js", "ui/mend-fragment.js"].map((name) =>
        ownFile(`ui/${name}`),
      ),

    contentLoaded({ content, actions }) {
      actions.setGlobalData(content.site);
      for (const route of routeTree(content)) actions.addRoute(route);
    },

    configureWebpack: (_config, _isServer, _utils, { site, folder, files }) => ({
      // A route's modules are named in the built site, which should hold no path of this machine.
      resolve: { alias: { "@kindsmith-pages": ownFile("ui/ui/pages"), "@kindsmith-data": folder } },
      devServer: { static: [{ publicPath: site.base, directory: files }] },
    }),

    postBuild({ content: { site, routes, files }, outDir, baseUrl, siteConfig }) {
      const placeOf = (href: string) => join(outDir, href.slice(baseUrl.length));
      // A site at the root of someone's Docusaurus site leaves their own files alone.
      cpSync(files, placeOf(site.base), { recursive: true, force: false });
      if (siteConfig.trailingSlash !== false) return;
      // Such a site has `Pod.html`, and our links lead to `Pod/`.
      for (const { href } of routes) {
        const page = `${placeOf(href.slice(0, -1))}.html`;
        if (!existsSync(page)) continue;
        mkdirSync(placeOf(href), { recursive: true });
        copyFileSync(page, join(placeOf(href), "index.html"));
      }
    },
  };
}

/**
 * Each version's pages are under a route of their own. The router tries a list's routes one by one
 * for every page that is built, so with one list the time would grow as the square of their number.
 */
function routeTree({ site, routes }: ContentManifest): RouteConfig[] {
  const editions = site.apis
    .flatMap((api) => api.editions)
    .map(({ href }) => ({
      path: href,
      component: "@kindsmith-pages/edition.js",
      routes: [] as RouteConfig[],
    }));
  const tree: RouteConfig[] = [...editions];
  for (const { href, sort, pack, entry, sidebar } of routes) {
    const siblings = editions.find(({ path }) => href.startsWith(path))?.routes ?? tree;
    siblings.push({
      path: href,
      exact: true,
      component: `@kindsmith-pages/${sort}.js`,
      modules: { pack: `@kindsmith-data/${pack}`, sidebar: `@kindsmith-data/${sidebar}` },
      entry,
    });
  }
  return tree;
}
