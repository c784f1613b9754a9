// Gathers all that Kustomize needs to build a folder. Every kustomization is written anew, with paths
// that lead to the gathered copies, so that Kustomize reads and fetches nothing else.
import { dirname, join, posix, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { isObject } from "@kindsmith/runtime/internal";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { NotBuilt } from "../coverage.js";
import { documentsIn } from "../files.js";
import { listAt, objectsIn, textAt } from "../objects.js";
import { kustomizationIn, placeOf } from "../repository/kustomization.js";
import {
  folded,
  isRemote,
  PLUGINS,
  RESOURCES,
  type Reference,
  referencesIn,
} from "../repository/references.js";
import { realPath, sortAt, type WorkTree } from "../repository/work-tree.js";
import type { Files } from "./builder.js";
import { limitCapabilities } from "./capabilities.js";
import { chartFiles, chartIn } from "./chart-files.js";
import type { BuildContext } from "./context.js";

type Settings = Record<string, unknown>;

/** The folder that the repository's own files are copied to. */
export const OWN = "repository";

/** A repository, and the folder that its files are copied to. */
interface Origin {
  tree: WorkTree;
  prefix: string;
}

export class OverlayFiles {
  readonly files: Files = new Map();
  /** The folders of the local charts that are built in. */
  readonly charts: string[] = [];
  /** The other files that were read, but for kustomizations. */
  readonly inputs: string[] = [];
  hasCharts = false;
  private readonly seen = new Set<string>();
  private extras = 0;

  constructor(private readonly context: BuildContext) {}

  /**
   * Adds a kustomization and all that it uses.
   *
   * @param settings what it says, which is changed here
   * @returns the folder of its copy
   */
  async add(
    file: string,
    settings: Settings,
    origin: Origin = { tree: this.context.tree, prefix: OWN },
  ): Promise<string> {
    const copy = copyOf(file, origin);
    this.seen.add(copy);
    for (const reference of referencesIn(settings)) await this.follow(reference, file, origin);
    for (const key of Object.keys(settings)) {
      const isAboutHelm = folded(key).startsWith("helm");
      if (isAboutHelm && key !== "helmCharts" && key !== "helmGlobals")
        throw new NotBuilt("unsupported");
    }
    if (listAt(settings, "helmCharts").length > 0) await this.addCharts(file, settings, origin);
    this.files.set(copy, stringifyJson(settings));
    return posix.dirname(copy);
  }

  /** @param by the kustomization at whose folder the path starts */
  private async follow(reference: Reference, by: string, origin: Origin): Promise<void> {
    const { section, path: written, isInline } = reference;
    const isPlugin = PLUGINS.has(section);
    const leadTo = (copy: string) =>
      reference.replace(`./${posix.relative(posix.dirname(`/${copyOf(by, origin)}`), `/${copy}`)}`);
    if (isInline) {
      // Kustomize tries it as a path if it cannot read it, and no file's name ends like this.
      if (!isPlugin) return reference.replace(`${written}\n`);
      const objects = documentsIn(written).map(({ node }) => node.value);
      await this.followPlugins(objects, by, origin);
      return reference.replace(asYaml(objects));
    }
    if (isRemote(written)) {
      if (isPlugin) throw new NotBuilt("unsupported");
      return leadTo(await this.fetch(written, RESOURCES.has(section), by, origin));
    }
    const path = resolve(dirname(by), written);
    origin.tree.confine(path, by);
    const base = kustomizationIn(path);
    if (isPlugin) leadTo(await this.addPlugins(base ?? path, by, origin));
    else if (base) leadTo(await this.addBase(base, origin));
    else {
      const copy = copyOf(placeOf(path), origin);
      this.inputs.push(placeOf(path));
      if (sortAt(path) === "file") this.files.set(copy, readBytes(path));
      // So that Kustomize says what the folder lacks, and not that it is missing.
      else if (sortAt(path)) this.files.set(`${copy}/.keep`, "");
      leadTo(copy);
    }
  }

  private async addBase(file: string, origin: Origin): Promise<string> {
    const place = placeOf(file);
    const copy = copyOf(place, origin);
    if (this.seen.has(copy)) return posix.dirname(copy);
    return this.add(place, settingsIn(place, origin.tree), origin);
  }

  /** The paths in a plugin's settings start at the kustomization that uses it, so each gets a copy. */
  private async addPlugins(file: string, by: string, origin: Origin): Promise<string> {
    const objects = pluginsIn(file, origin.tree, []);
    await this.followPlugins(objects, by, origin);
    const copy = `plugins/${this.extras++}/${posix.basename(copyOf(file, origin))}`;
    this.files.set(copy, asYaml(objects));
    return copy;
  }

  private async followPlugins(objects: unknown[], by: string, origin: Origin): Promise<void> {
    for (const object of objects) {
      const isBuiltIn = textAt(object, "apiVersion") === "builtin";
      if (!isBuiltIn || textAt(object, "kind").startsWith("Helm"))
        throw new NotBuilt("unsupported");
      for (const reference of referencesIn(object, "plugin"))
        await this.follow(reference, by, origin);
    }
  }

  private async fetch(
    address: string,
    mayBeFolder: boolean,
    by: string,
    { tree }: Origin,
  ): Promise<string> {
    const { fetcher } = this.context;
    const prefix = `fetched/${this.extras++}`;
    const [location = "", query] = address.replace(/^git::/, "").split("?");
    const isFile =
      /^https?:/i.test(location) &&
      (!mayBeFolder || /\.(ya?ml|json)$|\/(raw|releases)\/|\/\/raw\./.test(location));
    if (isFile) {
      const copy = `${prefix}/${posix.basename(location).replace(/^\.*$/, "file")}`;
      this.files.set(copy, await fetcher.file(address));
      return copy;
    }
    if (/^file:/i.test(location)) {
      throw new InputError(`${location} is outside the repository, where no build may read`, {
        file: tree.shown(by),
      });
    }
    // The folder follows `//` or `.git`, or else the repository's owner and name.
    const [, repository = location, folder = ""] =
      /^(.*?[^:/])\/\/(.*)$/.exec(location) ??
      /^(.*?\.git|.*\/_git\/[^/]+)(?:\/(.*))?$/.exec(location) ??
      /^((?:\w+:\/\/)?[^/:]+(?::\d+)?[/:][^/]+\/[^/]+)\/(.*)$/.exec(location) ??
      [];
    const parameters = new URLSearchParams(query);
    const url = repository.replace(/^github\.com[/:]/i, "https://github.com/");
    return fetcher.withRepository(
      url,
      parameters.get("ref") ?? parameters.get("version") ?? "",
      (root) => {
        const remote = { tree: tree.copyAt(root), prefix };
        const base = kustomizationIn(join(remote.tree.root, folder));
        if (base) return this.addBase(base, remote);
        throw new InputError(`a remote base has no kustomization in ${folder || "its root"}`, {
          file: tree.shown(by),
        });
      },
    );
  }

  private async addCharts(file: string, settings: Settings, origin: Origin): Promise<void> {
    const context = { ...this.context, tree: origin.tree };
    const capabilities = await context.capabilities();
    const home = resolve(dirname(file), textAt(settings, "helmGlobals", "chartHome") || "charts");
    const copies = `${posix.dirname(copyOf(file, origin))}/.charts`;
    const charts = listAt(settings, "helmCharts").filter(isObject);
    for (const [index, entry] of charts.entries()) {
      const [name, repo, version] = ["name", "repo", "version"].map((key) =>
        textAt(entry, key),
      ) as [string, string, string];
      const folder = repo && version ? join(home, `${name}-${version}`, name) : join(home, name);
      const isLocal = !repo || sortAt(folder) === "folder";
      if (isLocal) origin.tree.confine(folder, file);
      if (isLocal) this.charts.push(realPath(folder));
      const chart = await chartFiles(isLocal ? folder : chartIn(repo, name, version), context);
      if (!chart.has("values.yaml")) chart.set("values.yaml", "");
      const apiVersions = limitCapabilities(chart, [stringifyJson(entry)], capabilities);
      for (const [path, content] of chart)
        this.files.set(`${copies}/chart-${index}/${path}`, content);
      // Kustomize would pass a name that starts with a hyphen to Helm as an option.
      const isKept = ([key, value]: [string, unknown]) =>
        !/^(name|repo|version|apiversions|kubeversion)$/.test(folded(key)) &&
        !(typeof value === "string" && value.startsWith("-"));
      const kept = Object.fromEntries(Object.entries(entry).filter(isKept));
      charts[index] = {
        ...kept,
        name: `chart-${index}`,
        apiVersions,
        kubeVersion: capabilities.version,
      };
    }
    Object.assign(settings, { helmCharts: charts, helmGlobals: { chartHome: ".charts" } });
    this.hasCharts = true;
  }
}

const copyOf = (path: string, { tree, prefix }: Origin) => posix.join(prefix, tree.pathOf(path));

const asYaml = (objects: unknown[]) =>
  objects.map((each) => `${stringifyJson(each)}\n`).join("---\n");

function nodesIn(file: string, tree: WorkTree) {
  tree.confine(file, file);
  return parseDocuments(readBytes(tree.shown(file)), tree.shown(file)).map(({ node }) => node);
}

/** What a kustomization file says. */
export function settingsIn(file: string, tree: WorkTree): Settings {
  return nodesIn(file, tree)[0]?.object() ?? {};
}

/** The settings of plugins, from a file or from a kustomization that only lists such files. */
function pluginsIn(file: string, tree: WorkTree, users: string[]): unknown[] {
  if (kustomizationIn(dirname(file)) !== file) {
    return nodesIn(file, tree).flatMap((node) =>
      [...objectsIn(node)].map(({ node }) => node.value),
    );
  }
  const { apiVersion, kind, resources, ...others } = settingsIn(file, tree);
  if (Object.keys(others).length > 0 || users.includes(placeOf(file)))
    throw new NotBuilt("unsupported");
  return listAt(resources).flatMap((entry) => {
    if (isRemote(String(entry))) throw new NotBuilt("unsupported");
    const path = resolve(dirname(file), String(entry));
    return pluginsIn(kustomizationIn(path) ?? path, tree, [...users, placeOf(file)]);
  });
}
