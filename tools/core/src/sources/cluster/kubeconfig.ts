import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { InputError } from "../../input-error.js";
import { parseDocuments } from "../io/documents.js";
import { readBytes } from "../io/files.js";
import type { Node } from "../io/node.js";

/** Which cluster to ask. */
export interface ClusterOptions {
  /** By default, the files in `KUBECONFIG`, or else `~/.kube/config`. */
  kubeconfig?: string;
  /** The current context by default. */
  context?: string;
}

/** One context of a kubeconfig, with the entries that it names. */
export interface Context {
  name: string;
  cluster: Node;
  user: Node | undefined;
}

/** Finds a context as kubectl does: among several files, the first to define a name wins. */
export function readContext(options: ClusterOptions): Context {
  const files = kubeconfigFiles(options.kubeconfig);
  const place = { file: files.join(delimiter) };
  const roots = files.flatMap((file) => parseDocuments(readBytes(file), file).slice(0, 1));
  const entries = (list: string) => roots.flatMap(({ node }) => node.get(`${list}s`).items());
  const find = (list: string, name: string | undefined) =>
    entries(list)
      .find((entry) => entry.get("name").value === name)
      ?.get(list);

  const name =
    options.context ?? roots.map(({ node }) => node.get("current-context").text()).find(Boolean);
  const context = name ? find("context", name) : undefined;
  if (!name || !context) {
    const names = entries("context").map((entry) => entry.get("name").value);
    const cause = name ? `there is no context ${JSON.stringify(name)}` : "no context is current";
    const choices = names.length > 0 ? `choose ${names.join(", ")} with --context` : "it has none";
    throw new InputError(`${cause}; ${choices}`, place);
  }
  const named = (list: string) => {
    const reference = context.get(list);
    return find(list, reference.string()) ?? reference.fail(`this ${list} is not defined`);
  };
  const user = context.get("user").text() ? named("user") : undefined;
  return { name, cluster: named("cluster"), user };
}

function kubeconfigFiles(given: string | undefined): string[] {
  if (given !== undefined) return [given];
  const listed = (process.env.KUBECONFIG ?? "").split(delimiter).filter(Boolean);
  const candidates = listed.length > 0 ? listed : [join(homedir(), ".kube", "config")];
  const files = candidates.filter((file) => existsSync(file));
  if (files.length > 0) return files;
  throw new InputError("there is no kubeconfig here; name one with --kubeconfig or KUBECONFIG", {
    file: candidates.join(delimiter),
  });
}

/** A path in a kubeconfig, which is relative to the file that holds it. */
export function pathIn(node: Node): string {
  return resolve(dirname(node.origin.file), node.string());
}

/** A certificate or key, which an entry holds as `<key>-data` or names as `<key>`. */
export function pemIn(entry: Node, key: string): string | undefined {
  const [data, path] = [entry.get(`${key}-data`), entry.get(key)];
  const text = data.text();
  if (!text && !path.text()) return undefined;
  const pem = (
    text ? Buffer.from(text, "base64") : Buffer.from(readBytes(pathIn(path)))
  ).toString();
  if (pem.includes("-----BEGIN ")) return pem;
  return text ? data.fail("this is not PEM in base64") : path.fail("this file is not PEM");
}
