import { join } from "node:path";
import { fs } from "../node-modules.js";
import type { Context } from "./kubeconfig.js";
import { Setting } from "./setting.js";

const MOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/** The context of the pod that this program runs in, if it does and has a service account. */
export function podContext(folder = MOUNT): Context | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  const tokenFile = join(folder, "token");
  if (!host || !port || !fs.existsSync(tokenFile)) return undefined;
  const server = `https://${host.includes(":") ? `[${host}]` : host}:${port}`;
  const origin = { file: folder };
  return {
    name: "the pod's service account",
    cluster: new Setting({ server, "certificate-authority": join(folder, "ca.crt") }, origin),
    user: new Setting({ tokenFile }, origin),
  };
}
