import type { Observer } from "../observer.js";
import { writeSnapshot } from "../snapshot/snapshot.js";
import type { ClusterSource } from "../source.js";

/**
 * Reads a live cluster's API, CRDs included, as `kindsmith snapshot` does.
 *
 * @returns the bytes of a snapshot file
 * @throws {@link InputError} when the cluster cannot be reached or refuses the credentials
 */
export async function takeSnapshot(
  options: ClusterSource["cluster"] & Observer = {},
): Promise<Uint8Array> {
  const { withCluster } = await import("./connect.js");
  const { captureSnapshot } = await import("./capture.js");
  return writeSnapshot(await withCluster(options, (cluster) => captureSnapshot(cluster, options)));
}
