import { delimiter, join, resolve } from "node:path";
import { ConnectError } from "../http/errors.js";
import { fs } from "../node-modules.js";
import { YamlError } from "../yaml/document.js";
import { readDocuments } from "../yaml/read-documents.js";
import { readText, Setting } from "./setting.js";

/** Which cluster to ask. */
export interface KubeconfigOptions {
  /** A path. By default, the files in `KUBECONFIG`, or else `~/.kube/config`. */
  kubeconfig?: string | undefined;
  /** The current context by default. */
  context?: string | undefined;
}

/** One context of a kubeconfig, with the entries that it names. */
export interface Context {
  name: string;
  cluster: Setting;
  user: Setting;
}

/**
 * Finds a context as kubectl does: among several files, the first to define a name wins.
 *
 * @param fallback is asked if the options name nothing and no kubeconfig has a context
 */
export function readContext(
  options: KubeconfigOptions,
  fallback?: () => Context | undefined,
): Context {
  const { kubeconfig } = options;
  const listed = (process.env.KUBECONFIG ?? "").split(delimiter).filter(Boolean);
  const usual =
    listed.length > 0
      ? listed
      : [join(process.getBuiltinModule("node:os").homedir(), ".kube", "config")];
  const files =
    kubeconfig === undefined ? usual.filter((file) => fs.existsSync(file)) : [kubeconfig];
  const roots = files.flatMap(parse);
  const entries = (list: string) => roots.flatMap((root) => entriesOf(root, list));
  const find = (list: string, name: string | undefined) =>
    entries(list)
      .find((entry) => entry.get("name").value === name)
      ?.get(list);

  const name =
    options.context ?? roots.map((root) => root.get("current-context").text()).find(Boolean);
  const context = name ? find("context", name) : undefined;
  if (!name || !context) {
    const names = entries("context").map((entry) => entry.get("name").value);
    const isUnset = kubeconfig === undefined && name === undefined && names.length === 0;
    const other = isUnset && fallback?.();
    if (other) return other;
    if (files.length === 0) {
      const reason = `there is no kubeconfig here${fallback && isUnset ? ", and this is no pod" : ""}; name one with KUBECONFIG or the kubeconfig option`;
      throw new ConnectError(reason, { file: usual.join(delimiter) });
    }
    const cause = name ? `there is no context ${JSON.stringify(name)}` : "no context is current";
    const choices = names.length > 0 ? `choose ${names.join(", ")} as the context` : "it has none";
    throw new ConnectError(`${cause}; ${choices}`, { file: files.join(delimiter) });
  }
  const named = (list: string) => {
    const reference = context.get(list);
    return find(list, reference.required()) ?? reference.fail(`this ${list} is not defined`);
  };
  const user = context.get("user").text() ? named("user") : new Setting({}, { file: name });
  return { name, cluster: named("cluster"), user };
}

function parse(path: string): Setting[] {
  // The files that it names are read again later, when the program may be in another folder.
  const file = resolve(path);
  try {
    const [document] = readDocuments(readText(path));
    return document ? [new Setting(document.value, { file, locate: document.locate })] : [];
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const { reason, line, column } = error;
    throw new ConnectError(`invalid YAML: ${reason}`, { file, line, column });
  }
}

function entriesOf(root: Setting, list: string): Setting[] {
  const entries = root.get(`${list}s`).items();
  const names = new Set<unknown>();
  for (const name of entries.map((entry) => entry.get("name"))) {
    if (names.has(name.value)) name.fail(`an earlier ${list} has this name`);
    names.add(name.value);
  }
  return entries;
}
