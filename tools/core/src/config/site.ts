import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { compact } from "../model/compact.js";
import type { Node } from "../sources/io/node.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkKeys, filled, matching, optional, word, words } from "./fields.js";

/** The `site` section of a config, with its paths made absolute. */
export interface SiteSettings {
  title?: string;
  /** The heading of the home page, in place of the title. */
  tagline?: string;
  /** Markdown for the home page, if the setting is no file's name. */
  introduction?: string;
  introductionFile?: string;
  logo?: string;
  /** The origin that hosts the site, such as `https://acme.github.io`. */
  url?: string;
  links?: { label: string; href: string }[];
  /** A folder of Markdown pages. */
  docs?: string;
  /** A file or a folder of manifests. */
  examples?: string;
  /** The folders of other packages, whose changelogs and exports the site shows. */
  packages?: string[];
}

const SITE = schema.properties.site;
const LINK = SITE.properties.links.items;

export const ORIGIN = {
  pattern: SITE.properties.url.pattern,
  what: "an origin such as https://example.com (a path goes in --base)",
};

export function readSite(site: Node, folder: string): SiteSettings {
  checkKeys(site, SITE);
  const path = (name: string) => optional(site.get(name), (node) => resolve(folder, word(node)));
  const introduction = optional(site.get("introduction"), word);
  const isFile =
    introduction?.toLowerCase().endsWith(".md") &&
    (!/\s/.test(introduction) || existsSync(path("introduction") ?? ""));
  return compact({
    title: optional(site.get("title"), word),
    tagline: optional(site.get("tagline"), word),
    introduction: isFile ? undefined : introduction,
    introductionFile: isFile ? path("introduction") : undefined,
    logo: path("logo"),
    url: optional(site.get("url"), (node) => matching(node, ORIGIN.pattern, ORIGIN.what)),
    links: optional(site.get("links"), (node) => filled(node).map(readLink)),
    docs: path("docs"),
    examples: path("examples"),
    packages: optional(site.get("packages"), words)?.map((each) => resolve(folder, each)),
  });
}

function readLink(link: Node) {
  checkKeys(link, LINK);
  const what = "a web or mail address, or a path on the site such as /manual/";
  return {
    label: word(link.get("label")),
    href: matching(link.get("href"), LINK.properties.href.pattern, what),
  };
}
