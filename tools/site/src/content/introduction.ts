import { readText } from "@kindsmith/core/sources/io/text";
import type { LoadedSite } from "../build/load-site";
import { FRONT_MATTER } from "./text/front-matter";
import type { Lead, WrittenLinks } from "./written-links";

/** The introduction in the settings, as Markdown whose links lead where `lead` says. */
export function introductionOf(site: LoadedSite, links: WrittenLinks, lead: Lead) {
  const { introduction: text, introductionFile: file } = site.settings;
  const written = file
    ? { text: readText(file), file }
    : text && { text, file: site.configFile, isSetting: true };
  if (!written) return undefined;
  return (
    links
      .rewrite(written, lead)
      .replace(FRONT_MATTER, "")
      // The page has its heading already.
      .replace(/^\s*(# .*|.+\n=+ *(?=\n|$))/, "")
      .trim()
  );
}
