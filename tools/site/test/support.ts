import { join } from "node:path";
import { root } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { exampleSource } from "../src/content/examples/example";
import { documentedKinds } from "../src/content/kinds/catalog";

export const own = await loadSite({ config: join(root, "kindsmith.config.json") }, "/", "", {});

/** The embedded minors, as the site sees them. */
export const [kubernetes] = own.all;

export const minor = (version) => kubernetes.editions.find((each) => each.version === version);

export const kindOf = (edition, id) => edition.api.kinds.find(({ type }) => type === id);

/** The examples that an edition's kind pages show. */
export function examplesOf(edition) {
  return documentedKinds(edition).flatMap((kind) => {
    const example = exampleSource(edition, kind, own.examples);
    const code = (target) => example.programs.find((each) => each.target === target)?.code;
    return example ? [{ kind, ...example, model: code("models"), pulumi: code("pulumi") }] : [];
  });
}
