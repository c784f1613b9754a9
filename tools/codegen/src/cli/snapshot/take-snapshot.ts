import type { Observer } from "../../sources/observer.js";
import { writeSnapshot } from "../../sources/snapshot.js";
import type { ClusterSource } from "../../sources/source.js";

/**
 * Reads a live cluster's API, CRDs included, as `kindsmith snapshot` does.
 *
 * @returns the bytes of a snapshot file
 * @throws {@link InputError} when the cluster cannot be reached or refuses the credentials
 */
export async function takeSnapshot(
  options: ClusterSource["cluster"] & Observer = {},
): Promise<Uint8Array> {
  const { withCluster } = await import("../../sources/cluster/connect.js");
  const { captureSnapshot } = await import("../../sources/cluster/capture.js");
  return writeSnapshot(await withCluster(options, (cluster) => captureSnapshot(cluster, options)));
}
