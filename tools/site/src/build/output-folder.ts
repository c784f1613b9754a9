import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { jsonFile } from "@kindsmith/core/output/output-file";
import { checksumOf, OwnedFolder } from "@kindsmith/core/output/owned-folder";
import { readJsonIn } from "@kindsmith/core/output/record";
import { transact } from "@kindsmith/core/output/transaction";
import { Tree } from "@kindsmith/core/output/tree";
import { checkFormatVersion } from "@kindsmith/core/sources/io/format-version";

/** Marks a folder as a built site, with the base path that it was built for and its files. */
export const MARKER = "kindsmith-site.json";

/** Keeps GitHub Pages from reading the site's Markdown as templates. Users often have their own. */
export const NO_JEKYLL = ".nojekyll";

export function readMarker(folder: string) {
  const marker = readJsonIn(folder, MARKER);
  if (!marker) return undefined;
  checkFormatVersion(marker);
  const [files, checksums] = [marker.get("files"), marker.get("checksums")];
  return {
    base: marker.get("base").string(),
    files: files.present ? files.strings() : undefined,
    checksums: checksums.present ? checksums.strings() : undefined,
  };
}

/** Refuses a folder that holds something else. Hidden files such as `.git` may be there. */
export function checkOutputFolder(out: string): void {
  if (!existsSync(out) || readMarker(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${out} is a file, not a folder`);
  if (readdirSync(out).some((name) => !name.startsWith("."))) {
    throw new InputError(`${out} holds files that are not the site's; choose an empty folder`);
  }
}

/** Puts a finished site in the place of the earlier one. Files that the user added or changed stay. */
export async function replaceSite(built: string, out: string, base: string): Promise<void> {
  const earlier = earlierFiles(out);
  await transact((transaction) => {
    const isOurs = (path: string, bytes: Buffer) => earlier.get(path)?.(bytes) ?? false;
    const site = new OwnedFolder(out, isOurs, transaction);
    const paths = filesIn(built);
    const files = paths.filter((path) => path !== NO_JEKYLL);
    if (paths.includes(NO_JEKYLL) && !site.tree.read(NO_JEKYLL)) site.put(NO_JEKYLL, "");
    const checksums = files.map((path) => {
      const content = readFileSync(join(built, path));
      site.put(path, content);
      return checksumOf(content);
    });
    site.finish(earlier.keys(), jsonFile(MARKER, { version: 1, base, files, checksums }));
  });
}

/** The files that an earlier build may have written, each with the way to know it again. */
function earlierFiles(out: string): Map<string, (bytes: Buffer) => boolean> {
  const marker = readMarker(out);
  if (!marker) return new Map();
  const { base, files, checksums } = marker;
  return new Map(
    (files ?? filesIn(out)).map((path, index) => [
      path,
      (bytes) => {
        if (checksums) return checksums[index] === checksumOf(bytes);
        return files !== undefined || isOfFirstRelease(path, String(bytes), base);
      },
    ]),
  );
}

/** The first release listed no files. It wrote pages, their bundles, and data for the browser. */
function isOfFirstRelease(path: string, text: string, base: string): boolean {
  if (path.endsWith(".html")) return text.includes(`src="${base}assets/js/runtime~main.`);
  if (/(^|\/)(search|since\/[^/]+)\.json$/.test(path)) return text.startsWith('{"version":1,');
  return /^assets\/\w+\/[^/]+[.-][\da-f]{8,}\.[\w.]+$/.test(path);
}

function filesIn(folder: string): string[] {
  const tree = new Tree(folder);
  return readdirSync(folder)
    .filter((name) => name !== ".git")
    .flatMap((name) => tree.filesIn(name))
    .sort();
}
