import {
  Connection,
  fromContext,
  type Refusal,
  readContext,
} from "@kindsmith/runtime/internal-http";
import { InputError } from "../../input-error.js";
import { displayUrl } from "../io/address.js";
import { asInputError, bytesOf, describeStatus } from "../io/http.js";
import { parseJsonDocuments } from "../io/json.js";
import { requestTimeout } from "../io/limits.js";
import { Node } from "../io/node.js";
import { decodeText } from "../io/text.js";
import type { ClusterOptions } from "./kubeconfig.js";

const HEADERS = { Accept: "application/json", "Accept-Encoding": "gzip" };
/** A plugin may be waiting for its user to sign in with a browser. */
const PATIENCE = { retries: 10, uninvitedRetries: 3, signInTimeout: Infinity };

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
  const { context, server, signIn } = open(options);
  const connection = new Connection(signIn, { ...PATIENCE, timeout: requestTimeout() * 1000 });
  const done = new AbortController();

  const request = async (path: string): Promise<Answer> => {
    const file = displayUrl(server + path);
    const call = { method: "GET", path, headers: HEADERS, signal: done.signal };
    const answer = await connection
      .request(call, (reply) => bytesOf(reply, file))
      .catch((error) => Promise.reject(asInputError(error, file)));
    const { warnings } = answer;
    if ("value" in answer) return { status: 200, warnings, body: () => jsonIn(answer.value, file) };
    const body = () => {
      throw new InputError(meaningOf(answer, context), { file });
    };
    return { status: answer.status, warnings, body };
  };
  try {
    const get = async (path: string) => (await request(path)).body();
    return await work({ server: displayUrl(server), context, request, get });
  } finally {
    done.abort();
    connection.close();
  }
}

/** Unlike a program, the command never falls back on a pod's service account. */
function open(options: ClusterOptions) {
  try {
    const context = readContext(options);
    return { context: context.name, ...fromContext(context) };
  } catch (error) {
    throw asInputError(error, "the kubeconfig");
  }
}

function jsonIn(bytes: Uint8Array, file: string): Node {
  const text = decodeText(bytes, file);
  if (/^\s*\{/.test(text)) return new Node(parseJsonDocuments(text, file)[0]?.value, { file });
  throw new InputError("the answer is not JSON; is this a Kubernetes API server?", { file });
}

function meaningOf({ status, text }: Refusal, context: string): string {
  const whose = `the credentials of context ${JSON.stringify(context)}`;
  if (status === 401) return `the server refused ${whose} (401 Unauthorized); sign in again`;
  const answer = [describeStatus(status), messageIn(text)].filter(Boolean).join(": ");
  return status === 403
    ? `${whose} may not read this (${answer})`
    : `the server answered ${answer}`;
}

/** The message of a `Status` object. */
function messageIn(text: string): string | undefined {
  try {
    return String(JSON.parse(text).message ?? "").slice(0, 500);
  } catch {
    return undefined;
  }
}
