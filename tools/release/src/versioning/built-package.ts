import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError } from "@kindsmith/core/input-error";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import { readRecord } from "@kindsmith/core/output/record";
import { onFile } from "@kindsmith/core/sources/io/files";
import type { Node } from "@kindsmith/core/sources/io/node";
import type TS from "typescript";
import { canonical } from "../diff/canonical.js";
import { digest, type Surface } from "../surface/graph.js";
import type { Manifest } from "../surface/package-files.js";
import { readSurface } from "../surface/read-surface.js";
import { publishedFiles } from "./published-files.js";
import type { WatchedPackage } from "./watched-packages.js";

/** Manifest fields that make no difference to those who install the package. */
const UNPUBLISHED = ["version", "scripts", "devDependencies", "publishConfig"];

/** A package as it would be published now. */
export class BuiltPackage {
  private cached: Surface | undefined;

  private constructor(
    private readonly workspace: WatchedPackage,
    private readonly paths: string[],
  ) {}

  static async read(workspace: WatchedPackage): Promise<BuiltPackage> {
    return new BuiltPackage(workspace, await publishedFiles(workspace));
  }

  /** A hash of all that is published, which line ends and compression do not affect. */
  content(): string {
    const manifest = Object.entries(this.workspace.manifest.object()).filter(
      ([key]) => !UNPUBLISHED.includes(key),
    );
    const files = this.paths.map((path) => {
      const bytes = this.bytes(path);
      const plain = path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
      const crlf = plain.includes("\r\n");
      return [
        path,
        digest(
          crlf ? Buffer.from(plain.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : plain,
        ),
      ];
    });
    return digest(canonical([Object.fromEntries(manifest), files]));
  }

  surface(): Surface {
    const text = (path: string) => this.bytes(path).toString();
    this.cached ??= this.surfaceOf(this.paths, text, this.workspace.declaredSurface);
    const { name, planned, editions, declaredSurface } = this.workspace;
    const isGenerated = editions?.length !== 0;
    // Only its target can say what a package in another language exports.
    if (isGenerated && !planned && !declaredSurface && this.cached[0]?.members.size === 0) {
      throw new InputError(
        `what ${name} exports is known only from its sources; name them, its target and its options in a kindsmith.config.json`,
      );
    }
    return this.cached;
  }

  /** The surface that the package would have if its target had written these files. */
  surfaceWith(files: OutputFile[], declared: Node | undefined): Surface {
    const texts = new Map(files.map(({ path, content }) => [path, content]));
    const recorded = readRecord(this.workspace.folder).files;
    const byHand = this.paths.filter((path) => !recorded.has(path));
    const paths = [...new Set([...texts.keys(), ...byHand])].sort();
    return this.surfaceOf(
      paths,
      (path) => texts.get(path) ?? this.bytes(path).toString(),
      declared,
    );
  }

  private surfaceOf(paths: string[], text: (path: string) => string, declared?: Node): Surface {
    const known = new Set(paths);
    return readSurface(
      this.workspace.manifest.value as Manifest,
      { paths, has: (path) => known.has(path), text },
      () => loadTypeScript(this.workspace.folder),
      declared,
    );
  }

  private bytes(path: string): Buffer {
    const file = join(this.workspace.folder, path);
    return onFile(file, () => readFileSync(file));
  }
}

/** Takes kindsmith's own compiler, or else the repository's. It is too heavy to load unasked. */
function loadTypeScript(folder: string): typeof TS {
  for (const from of [import.meta.url, resolve(folder, "package.json")]) {
    try {
      const ts: typeof TS = createRequire(from)("typescript");
      if (ts.JSDocParsingMode) return ts;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new InputError(
    "reading declaration files needs TypeScript 5.3 or a later 5.x; run npm install -D typescript@5",
  );
}
