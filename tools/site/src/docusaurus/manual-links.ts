import { statSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import type { Manual, ManualPage } from "../content/manual";
import { decoded, IMAGE } from "../shared/addresses";

/** As much of a Markdown syntax tree as links need. */
interface Node {
  type: string;
  url?: string;
  children?: Node[];
}

/**
 * A remark transformer for the copies of the manual's pages. Their links were written for the
 * repository, so it leads them to the site's pages, and turns those to other files into text.
 *
 * @param pages by the path of the copy
 */
export function manualLinks({ root }: Manual, pages: Map<string, ManualPage>) {
  const copies = new Map([...pages].map(([copy, { original }]) => [original, copy]));

  const addressOf = (url: string, copy: string, { original }: ManualPage): string | undefined => {
    const [, path, rest] = /^([^#?/][^#?:]*)([#?].*)?$/.exec(url) ?? [];
    if (!path || /^[a-z][a-z\d+.-]*:/i.test(url)) return url;
    const file = resolve(dirname(original), decoded(path));
    const from = (target: string) =>
      `./${encodeURI(relative(dirname(copy), target).replaceAll("\\", "/"))}`;
    const linked = copies.get(file) ?? copies.get(resolve(file, "README.md"));
    if (linked) return from(linked) + (rest ?? "");
    if (basename(file) === "CHANGELOG.md") return "/releases/";
    const found = statSync(file, { throwIfNoEntry: false });
    // It may be a route. If it is nothing, Docusaurus warns.
    if (!found) return url;
    return IMAGE.test(file) && !relative(root, file).startsWith("..") ? from(file) : undefined;
  };

  return (tree: Node, { path }: { path: string }) => {
    const page = pages.get(path);
    const visit = (node: Node): Node[] => {
      if (node.children) node.children = node.children.flatMap(visit);
      if (!page || node.url === undefined) return [node];
      const url = addressOf(node.url, path, page);
      return url === undefined ? (node.children ?? []) : [Object.assign(node, { url })];
    };
    visit(tree);
  };
}
