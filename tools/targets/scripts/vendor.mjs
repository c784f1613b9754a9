import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";

const PACKAGES = "../../packages";
/** @param {string} name */
const manifestOf = (name) => JSON.parse(readFileSync(join(PACKAGES, name, "package.json"), "utf8"));

/**
 * Records what `generate/toolkit.ts` reads: our packages' versions, and the hand-written ones' files.
 *
 * @param {string} folder
 */
export function writeVendor(folder) {
  mkdirSync(folder, { recursive: true });
  /** @type {(name: string, value: unknown) => void} */
  const write = (name, value) => writeFileSync(join(folder, `${name}.json`), JSON.stringify(value));
  const manifests = readdirSync(PACKAGES).map(manifestOf);
  write("ranges", Object.fromEntries(manifests.map(({ name, version }) => [name, `^${version}`])));
  for (const name of ["runtime", "validate"]) {
    const dependencies = Object.entries(manifestOf(name).dependencies ?? {});
    write(`${name}-files`, filesOf(name));
    write(
      `${name}-dependencies`,
      Object.fromEntries(dependencies.filter(([other]) => !other.startsWith("@kindsmith/"))),
    );
  }
}

/** No generated module imports the engine that checks CRDs, or the generator's tables. */
const NOT_IMPORTED = /^validate\/(crd[./]|internal\.|cel\/check\/)/;

/**
 * A standalone package holds these side by side, so imports between them become relative.
 *
 * @param {string} name
 */
function filesOf(name) {
  const dist = join(PACKAGES, name, "dist");
  return readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.m?[jt]s$/.test(path))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !NOT_IMPORTED.test(`${name}/${path}`))
    .sort()
    .map((path) => {
      const up = posix.relative(posix.dirname(`${name}/${path}`), "runtime") || ".";
      const extension = path.endsWith(".mjs") ? "mjs" : "js";
      const content = readFileSync(join(dist, path), "utf8").replace(
        /(from |require\(|import\()"@kindsmith\/runtime(?:\/([\w-]+))?"/g,
        (_, keyword, entry = "index") => `${keyword}"${up}/${entry}.${extension}"`,
      );
      return { path, content };
    });
}
