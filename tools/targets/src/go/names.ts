import { InputError, type PackagePlan, pascalCase } from "../kit/index.js";

/** Windows keeps these names for devices, so Go refuses them before the first dot of a path's step. */
const DEVICE = /^(?:con|prn|aux|nul|com[1-9]|lpt[1-9])(?=\.|$)/i;

/** Folders that mean something to Go, and the module's own files. */
const TAKEN_STEPS =
  /^(?:internal|typed|vendor|testdata|go\.(?:mod|sum|work)|package\.json|\w+\.md)$/;

/** Go's keywords, and the other names that no package can have. */
export const KEYWORDS = new Set(
  `break case chan const continue default defer documentation else fallthrough for func go goto if
  import init interface main map package range return select struct switch type var`.split(/\s+/),
);

/** Words that Go writes in capitals. A new one would rename fields in users' packages. */
const INITIALISMS = new Set(
  `ACL API ARN AWS CA CIDR CPU CSI DNS FQDN GID GRPC HTML HTTP HTTPS ID IP JSON JWT OIDC OS PID
  SQL SSH SSL TCP TLS TTL UDP UID URI URL UUID XML YAML`.split(/\s+/),
);

const SYMBOLS: Record<string, string> = {
  "!": "Not",
  "*": "Star",
  "+": "Plus",
  "-": "Minus",
  ".": "Dot",
  "/": "Slash",
  "<": "Less",
  "=": "Equal",
  ">": "Greater",
  "~": "Tilde",
};

const MAJOR_SUFFIX = /\/v(\d+)$/;

type ModulePlan = Pick<PackagePlan, "name" | "version" | "options" | "repository">;

/** The module's path, which from version 2.0.0 on ends in its major version, as Go demands. */
export function goModulePath(plan: ModulePlan): string {
  const path = givenPath(plan);
  const major = Number.parseInt(plan.version, 10);
  const suffix = MAJOR_SUFFIX.exec(path)?.[1];
  if (suffix === undefined) return major >= 2 ? `${path}/v${major}` : path;
  // A package that changesets does not version stays at 0.0.0, whatever its tags say.
  if (plan.version === "0.0.0" || Number(suffix) === major) return path;
  throw new InputError(
    `the go-module ${path} does not fit version ${plan.version}; leave out /v${suffix}, which kindsmith adds when it is due`,
  );
}

/** The module's path as it is in every major version. */
export function unversionedModulePath(plan: ModulePlan): string {
  return givenPath(plan).replace(MAJOR_SUFFIX, "");
}

/** Go fetches a module whose path is its repository's and then its folder, by tags of that folder. */
function defaultPath({ name, repository }: ModulePlan): string {
  if (!repository?.directory) return `example.com/${name.replace(/^@|(?<=.)-go$/g, "")}`;
  const { hostname, pathname } = new URL(repository.url);
  return `${hostname.toLowerCase()}${pathname.replace(/(\.git)?\/*$/, "")}/${repository.directory}`;
}

function givenPath(plan: ModulePlan): string {
  const path = plan.options["go-module"] ?? defaultPath(plan);
  const isStep = (step: string) =>
    /^[\w~-](?:[\w.~-]*[\w~-])?$/.test(step) &&
    !DEVICE.test(step) &&
    !/^[^.]*~\d+(\.|$)/.test(step);
  if (path.split("/").every(isStep) && !/^-|\/v(?:0\d*|1|\d+\.[\d.]*)$/.test(path)) return path;
  throw new InputError(
    `${JSON.stringify(path)} is not the path of a Go module; give one such as --option go-module=github.com/acme/apis`,
  );
}

/** The folder of a group version inside the module: `cert-manager.io/v1`. */
export function packageFolder(module: string): string {
  return module
    .split("/")
    .map((step) => (TAKEN_STEPS.test(step) ? `${step}_` : step.replace(DEVICE, "$&_")))
    .join("/");
}

/** The name in a group version's package clause: `v1beta1`. */
export function packageName(module: string): string {
  const name = module.slice(module.lastIndexOf("/") + 1).replace(/[^A-Za-z0-9]/g, "");
  return KEYWORDS.has(name) ? `${name}_` : name;
}

/** The name under which a group version's package is imported: `certmanagerv1`. */
export function importAlias(module: string): string {
  return module.replace(/\.[^/]*|[^a-z0-9]/g, "").replace(/^\d/, "x$&");
}

/** Any text as a name that Go exports. */
export function exportedName(text: string): string {
  const name = text.replace(/\W/g, "_").replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return /^[A-Z]/.test(name) ? name : `X${name}`;
}

/** The Go field for a JSON key: `apiVersion` gives `APIVersion`, and `3phase` gives `X3phase`. */
export function fieldName(key: string): string {
  return exportedName(
    pascalCase(key).replace(/[A-Z][a-z]+/g, (word) =>
      INITIALISMS.has(word.toUpperCase()) ? word.toUpperCase() : word,
    ),
  );
}

/** The end of an enum constant's name: `keep all` gives `KeepAll`, and `<=` gives `LessEqual`. */
export function constantSuffix(value: string | number): string {
  if (typeof value === "number") return String(value).replace(/^-/, "Minus").replace(/\W+/g, "_");
  if (value === "") return "Empty";
  const spell = (character: string) =>
    SYMBOLS[character] ?? `U${character.codePointAt(0)?.toString(16).toUpperCase()}`;
  return pascalCase(value) || [...value].map(spell).join("");
}
