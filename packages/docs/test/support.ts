import { join } from "node:path";
import { embeddedMinors, loadConfig } from "@kindsmith/codegen";
import { root } from "../../../tests/support/paths.js";
import { loadSeries } from "../src/build/series";
import { exampleSource } from "../src/content/examples/example";
import { readManifests } from "../src/content/examples/manifests";
import { documentedKinds } from "../src/content/kinds/catalog";

const config = loadConfig(join(root, "kindsmith.config.json"));

/** The embedded minors, as the site sees them. */
export const [kubernetes] = await loadSeries({ ...config, sources: embeddedMinors() }, "/", "");

export const minor = (version) => kubernetes.editions.find((each) => each.version === version);

export const kindOf = (edition, id) => edition.api.kinds.find(({ type }) => type === id);

const written = readManifests(join(root, "packages/docs/examples"));

/** The examples that an edition's kind pages show. */
export function examplesOf(edition) {
  return documentedKinds(edition).flatMap((kind) => {
    const example = exampleSource(edition, kind, written);
    return example ? [{ kind, ...example }] : [];
  });
}

/** A site writer that keeps what it is given. */
export function recordingWriter() {
  const pages = new Map();
  const files = new Map();
  const page = (_sort, href, data, sidebar) => pages.set(href, { ...data, sidebar });
  return { pages, files, page, file: (href, content) => files.set(href, content) };
}
