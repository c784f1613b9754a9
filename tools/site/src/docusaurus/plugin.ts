import { join } from "node:path";
import type { LoadContext } from "@docusaurus/types";
import { runContentStep } from "../build/content-step";
import { missingRequirements, PLUGIN_NEEDS } from "../build/requirements";
import type { PluginOptions } from "./public";
import { referencePlugin } from "./reference-plugin";

const OPTIONS = ["config", "sources", "name", "targets", "kubernetes", "routeBasePath"];

/** Adds the reference to a Docusaurus site. */
export default function kindsmith(context: LoadContext, options: PluginOptions & { id?: string }) {
  const { id = "default", routeBasePath = "reference", ...input } = options;
  const unknown = Object.keys(input).find((name) => !OPTIONS.includes(name));
  const mistake =
    (unknown && `the plugin has no option ${unknown}; its options are ${OPTIONS.join(", ")}`) ||
    (id !== "default" && "a site has the plugin once; list every project in one config") ||
    missingRequirements(PLUGIN_NEEDS);
  if (mistake) throw new Error(`kindsmith: ${mistake}`);

  const job = {
    input,
    base: `${context.baseUrl}${routeBasePath}/`.replace(/\/+/g, "/"),
    work: join(context.generatedFilesDir, "kindsmith-work"),
    whole: false,
    cwd: context.siteDir,
  };
  const onWarning = (message: string) => console.warn(`kindsmith: warning: ${message}`);
  return referencePlugin(() => runContentStep(job, { onWarning }));
}
