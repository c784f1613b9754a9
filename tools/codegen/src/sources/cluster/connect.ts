import http from "node:http";
import https from "node:https";
import { KubeConfig } from "@kubernetes/client-node";
import { InputError } from "../../input-error.js";
import { Node } from "../node.js";

export interface ClusterOptions {
  kubeconfig?: string;
  context?: string;
}

export interface Answer {
  status: number;
  /** The text of the `Warning` header. */
  warning?: string;
  body: Node;
}

export interface Cluster {
  /** Asks for a path and returns any answer. */
  request(path: string): Promise<Answer>;
  /** Asks for a path and fails unless the answer is a success. */
  get(path: string): Promise<Node>;
}

/** Signs in to the cluster that a kubeconfig names. */
export async function connect(options: ClusterOptions): Promise<Cluster> {
  const config = new KubeConfig();
  if (options.kubeconfig) config.loadFromFile(options.kubeconfig);
  else config.loadFromDefault();
  if (options.context) config.setCurrentContext(options.context);
  const server = config.getCurrentCluster()?.server;
  if (!server) throw new InputError("the kubeconfig names no cluster for this context");
  const settings: https.RequestOptions = { headers: { accept: "application/json" } };
  await config.applyToHTTPSOptions(settings);

  const request = (path: string) =>
    new Promise<Answer>((resolve, reject) => {
      const file = server + path;
      const client = server.startsWith("http:") ? http : https;
      client
        .get(file, settings, (response) => {
          const chunks: Buffer[] = [];
          response.on("data", (chunk: Buffer) => chunks.push(chunk));
          response.on("end", () => {
            const json = response.headers["content-type"]?.includes("json");
            const value = json ? JSON.parse(Buffer.concat(chunks).toString()) : undefined;
            const warning = /^299 - "(.*)"$/.exec(response.headers.warning ?? "")?.[1];
            resolve({ status: response.statusCode ?? 0, warning, body: new Node(value, { file }) });
          });
        })
        .on("error", (error) => reject(new InputError(error.message, { file })));
    });

  return {
    request,
    async get(path) {
      const { status, body } = await request(path);
      return status === 200 ? body : body.fail(`the server answered with status ${status}`);
    },
  };
}
