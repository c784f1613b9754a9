import type { Api } from "../../model/api.js";
import { applyFixups } from "../../model/server/fixups/index.js";
import { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import { readSnapshot } from "../snapshot/snapshot.js";
import { captureSnapshot } from "./capture.js";
import { withCluster } from "./connect.js";
import type { ClusterOptions } from "./kubeconfig.js";

/** The whole API of a live cluster, as its snapshot would give it, and the context that was used. */
export function loadCluster(
  options: ClusterOptions,
  observer: Observer,
): Promise<{ api: Api; context: string }> {
  return withCluster(options, async (cluster) => {
    const snapshot = { formatVersion: 1, ...(await captureSnapshot(cluster, observer)) };
    const api = readSnapshot(new Node(snapshot, { file: cluster.server }), [], observer);
    applyFixups(api);
    return { api, context: cluster.context };
  });
}
