import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";

/** Marks a folder as a built site, with the base path that it was built for and its files. */
export const MARKER = "kindsmith-site.json";

interface Marker {
  version: 1;
  base: string;
  /** Sites of the first release have no list. All in them is theirs. */
  files?: string[];
}

export function readMarker(folder: string): Marker | undefined {
  const file = join(folder, MARKER);
  if (!existsSync(file)) return undefined;
  try {
    const marker: Marker = JSON.parse(readFileSync(file, "utf8"));
    if (marker.version === 1 && typeof marker.base === "string") return marker;
  } catch {
    // It gets the same message as one of another version.
  }
  throw new InputError("this version of kindsmith cannot read it; choose an empty folder", {
    file,
  });
}

/** Refuses a folder that holds something else. Hidden files such as `.git` may be there. */
export function checkOutputFolder(out: string): void {
  if (!existsSync(out) || readMarker(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${out} is a file, not a folder`);
  if (readdirSync(out).some((name) => !name.startsWith("."))) {
    throw new InputError(`${out} holds files that are not the site's; choose an empty folder`);
  }
}

/** Puts a finished site in the place of the earlier one. Files that the user added there stay. */
export function replaceSite(built: string, out: string, base: string): void {
  const files = filesIn(built).filter((path) => path !== MARKER);
  const marker = readMarker(out);
  const present = existsSync(out) ? filesIn(out) : [];
  const listed = new Set(marker ? (marker.files ?? present.filter((p) => !p.startsWith("."))) : []);
  const wanted = new Set(files);
  const inTheWay = present.find(
    (path) => wanted.has(path) && !listed.has(path) && path !== ".nojekyll",
  );
  if (inTheWay) {
    const file = join(out, inTheWay);
    throw new InputError("the site would overwrite this file, which is not its own", { file });
  }

  const mark = (paths: string[]) => {
    const text = JSON.stringify({ version: 1, base, files: paths } satisfies Marker, null, 1);
    writeFileSync(join(out, MARKER), `${text}\n`);
  };
  mkdirSync(out, { recursive: true });
  // If this run is interrupted, the next still knows which files are the site's.
  mark([...new Set([...listed, ...files])]);
  for (const path of files) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    copyFileSync(join(built, path), join(out, path));
  }
  for (const path of present) {
    if (listed.has(path) && !wanted.has(path) && path !== MARKER) removeWithFolders(out, path);
  }
  mark(files);
}

function removeWithFolders(out: string, path: string): void {
  rmSync(join(out, path));
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    if (readdirSync(join(out, folder)).length > 0) return;
    rmdirSync(join(out, folder));
  }
}

function filesIn(folder: string, prefix = ""): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== ".git")
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name), `${prefix}${entry.name}/`)
        : [prefix + entry.name],
    )
    .sort();
}
