import type { Agent } from "node:http";
import type { RequestOptions } from "node:https";
import { createSecureContext } from "node:tls";
import { InputError } from "../../input-error.js";
import { displayUrl } from "../io/address.js";
import {
  agentFor,
  describeStatus,
  type HttpAnswer,
  httpGet,
  MAX_REDIRECTS,
  redirectOf,
} from "../io/http.js";
import { parseJsonDocuments } from "../io/json.js";
import { Node } from "../io/node.js";
import { decodeText } from "../io/text.js";
import { readCredentials } from "./credentials.js";
import { type ClusterOptions, type Context, pemIn, readContext } from "./kubeconfig.js";
import { withRetries } from "./retry.js";

const ACCEPT = { accept: "application/json" };

export interface Answer {
  status: number;
  /** The text of each `Warning` header. */
  warnings: string[];
  /** The JSON of a success. For any other answer, throws an `InputError` that says what it means. */
  body(): Node;
}

export interface Cluster {
  /** The server's URL, for messages. */
  server: string;
  /** The name of the kubeconfig's context. */
  context: string;
  /** Asks for a path and returns any answer. */
  request(path: string): Promise<Answer>;
  /** Asks for a path and fails unless the answer is a success. */
  get(path: string): Promise<Node>;
}

/** Signs in to the cluster that a kubeconfig names, for as long as `work` runs. */
export async function withCluster<T>(
  options: ClusterOptions,
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  const context = readContext(options);
  const server = serverOf(context.cluster.get("server"));
  const settings = settingsOf(context, server.startsWith("https:"));
  const proxy = context.cluster.get("proxy-url").text();
  const agents = new Map<string, Promise<Agent>>();

  const getOnce = async (url: URL) => {
    const options = settingsFor(url, new URL(server), settings);
    if (!agents.has(url.origin)) agents.set(url.origin, agentFor(url, proxy, options));
    return httpGet(url, { ...options, agent: await agents.get(url.origin) });
  };
  const request = async (path: string): Promise<Answer> => {
    let url = new URL(server + path);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await withRetries(() => getOnce(url));
      const next = redirectOf(answer, url);
      const body = () => bodyOf(answer, displayUrl(url.href), context.name);
      if (!next) return { status: answer.status, warnings: warningsIn(answer), body };
      url = next;
    }
    const file = displayUrl(server + path);
    throw new InputError(`it redirects more than ${MAX_REDIRECTS} times`, { file });
  };
  try {
    const get = async (path: string) => (await request(path)).body();
    return await work({ server: displayUrl(server), context: context.name, request, get });
  } finally {
    for (const agent of await Promise.allSettled(agents.values())) {
      if (agent.status === "fulfilled") agent.value.destroy();
    }
  }
}

/**
 * Credentials follow a redirect to the same host, and to any that the kubeconfig's own authority
 * vouches for. Other hosts are asked without them.
 */
export function settingsFor(url: URL, server: URL, settings: RequestOptions): RequestOptions {
  const isVouchedFor = settings.ca !== undefined && settings.rejectUnauthorized;
  if (url.hostname === server.hostname || isVouchedFor) return settings;
  return { headers: ACCEPT, rejectUnauthorized: settings.rejectUnauthorized ?? true };
}

/** Node joins repeated headers with commas. Each is a code, a sender and a text in quotes. */
function warningsIn({ headers }: HttpAnswer): string[] {
  return [...(headers.warning ?? "").matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)].map(
    ([, text = ""]) => text.replace(/\\(.)/g, "$1"),
  );
}

/** The URL without a final slash. It may have a path, as behind Rancher. */
function serverOf(node: Node): string {
  const text = node.text() ?? node.expected("the server's URL");
  const url = text.includes("://") ? text : `https://${text}`;
  if (!URL.canParse(url) || !/^https?:/i.test(url)) node.expected("an http or https URL");
  return new URL(url).href.replace(/\/+$/, "");
}

function settingsOf({ cluster, user }: Context, secure: boolean): RequestOptions {
  // As in kubectl, credentials never travel unencrypted.
  if (!secure) return { headers: ACCEPT };
  const { headers, cert, key } = user ? readCredentials(user, cluster) : { headers: {} };
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    const { reason, message } = error as Error & { reason?: string };
    user?.fail(`the client certificate and key cannot be used: ${reason ?? message}`);
  }
  const servername = cluster.get("tls-server-name").text();
  return {
    headers: { ...headers, ...ACCEPT },
    cert,
    key,
    ca: pemIn(cluster, "certificate-authority"),
    rejectUnauthorized: !cluster.get("insecure-skip-tls-verify").flag(),
    ...(servername ? { servername } : {}),
  };
}

function bodyOf({ status, bytes }: HttpAnswer, file: string, context: string): Node {
  const fail = (cause: string): never => {
    throw new InputError(cause, { file });
  };
  const text = decodeText(bytes, file);
  if (status === 200) {
    if (!/^\s*\{/.test(text)) fail("the answer is not JSON; is this a Kubernetes API server?");
    return new Node(parseJsonDocuments(text, file)[0]?.value, { file });
  }
  const whose = `the credentials of context ${JSON.stringify(context)}`;
  if (status === 401) fail(`the server refused ${whose} (401 Unauthorized); sign in again`);
  const answer = [describeStatus(status), messageIn(text)].filter(Boolean).join(": ");
  return fail(
    status === 403 ? `${whose} may not read this (${answer})` : `the server answered ${answer}`,
  );
}

/** The message of a `Status` object. */
function messageIn(text: string): string | undefined {
  try {
    return String(JSON.parse(text).message ?? "").slice(0, 500);
  } catch {
    return undefined;
  }
}
