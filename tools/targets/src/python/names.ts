import { type Edition, groupBy, InputError, type PackagePlan } from "../kit/index.js";
import { isPythonName, pythonName } from "./python-file.js";

/** Packages that generated code or its users import, and that ours would hide. */
const NEEDED = new Set(["typing", "typing_extensions", "kubernetes", "kopf", "kr8s"]);

/** An npm name without its punctuation and a last word `python`: `@acme/apis-python` gives `acme_apis`. */
export function importNameOf(npmName: string): string {
  const words = npmName.replace(/(?<=.)[/-]python$/, "").split(/[^A-Za-z0-9]+/);
  return words.filter(Boolean).join("_").toLowerCase();
}

/** The name to import: `--option python-package`, or else the one that the npm name gives. */
export function packageName(
  plan: Pick<PackagePlan, "name" | "options">,
  option = "python-package",
  dependencies: string[] = [],
): string {
  const name = plan.options[option] ?? importNameOf(plan.name);
  const fault =
    !isPythonName(name) || /^_|_$/.test(name)
      ? "is not a name that Python can both install and import"
      : (NEEDED.has(name) || dependencies.includes(name)) &&
        "would hide the Python package of that name";
  if (!fault) return name;
  throw new InputError(
    `${JSON.stringify(name)} ${fault}; choose another with --option ${option}=NAME`,
  );
}

/** A type's name in capitals: `CSIDriver` gives `CSI_DRIVER`. */
export function constantName(typeName: string): string {
  return typeName.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, "_").toUpperCase();
}

/**
 * The path of each of an edition's modules, without an extension. A group's dots and hyphens
 * become underscores. Where two groups would then be one, each hyphen becomes two underscores.
 */
export function modulePaths(folder: string, { prefix, api }: Edition): Map<string, string> {
  const modules = [...new Set(Object.values(api.types).map((type) => type.module))];
  const groupOf = (module: string) => module.slice(0, module.lastIndexOf("/"));
  const plain = (group: string) => pythonName(group.replace(/[.-]+/g, "_"));
  const rivals = groupBy(new Set(modules.map(groupOf)), plain);
  return new Map(
    modules.map((module) => {
      const group = groupOf(module);
      const alone = rivals.get(plain(group))?.length === 1;
      const steps = [
        folder,
        pythonName(prefix),
        alone ? plain(group) : pythonName(group.replaceAll("-", "__")),
        pythonName(module.slice(group.length + 1)),
      ];
      return [module, steps.filter(Boolean).join("/")];
    }),
  );
}
