import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as v from "valibot";
import {
  mapOf,
  matching,
  oneOrMore,
  optional,
  pathIn,
  type Read,
  type Reader,
  settings,
  word,
} from "./fields.js";

/** The `site` section of a config, with its paths made absolute. */
export interface SiteSettings extends Read<typeof asWritten> {
  /** Takes the place of `introduction` where that names a file. */
  introductionFile?: string;
}

export const ORIGIN = {
  pattern: /^https?:\/\/[\w.-]+(:\d{1,5})?\/?$/,
  what: "an origin such as https://example.com (a path goes in --base)",
};

function asWritten(folder: string) {
  const path = pathIn(folder);
  const link = settings("A link.", {
    label: word,
    href: matching(
      /^(https?:\/\/|mailto:|\/)/,
      "a web or mail address, or a path on the site such as /manual/",
    ),
  });
  return settings("What kindsmith site shows beside the APIs.", {
    title: optional("The site's name.", word),
    tagline: optional("The heading of the home page, in place of the title.", word),
    introduction: optional("Markdown for the home page, or the name of a .md file.", word),
    logo: optional("An image for the navigation bar and the browser's tab.", path),
    color: optional(
      "The colour of links and buttons.",
      matching(/^#[\da-fA-F]{6}$/, 'a colour such as "#0b6e4f"'),
    ),
    footer: optional("Markdown for the foot of each page.", word),
    names: optional<Record<string, string>>(
      "What to call each project, by the name in its address.",
      mapOf(word, word),
    ),
    url: optional("The origin that hosts the site.", matching(ORIGIN.pattern, ORIGIN.what)),
    links: optional("Links in the navigation bar.", oneOrMore(link)),
    docs: optional("A folder of Markdown pages.", path),
    examples: optional("A file or a folder of manifests, which the kinds' pages show.", path),
    packages: optional(
      "The folders of other packages, whose changelogs and exports the site shows.",
      oneOrMore(path),
    ),
  });
}

export function site(folder: string): Reader<SiteSettings> {
  return v.pipe(
    asWritten(folder),
    v.transform((all) => {
      const { introduction = "", ...others } = all;
      const file = resolve(folder, introduction);
      const isFile = /\.md$/i.test(introduction) && (!/\s/.test(introduction) || existsSync(file));
      return isFile ? { ...others, introductionFile: file } : all;
    }),
  );
}
