import type { Observer } from "@kindsmith/core/sources/observer";
import type { SiteRequest, SiteResult } from "@kindsmith/site/build/request";

/**
 * Builds a reference site, as `kindsmith site` does. A failure leaves the earlier site as it was.
 *
 * @throws {@link InputError} for input that cannot be read, or packages that are not installed
 */
export async function buildSite(options: SiteRequest & Observer): Promise<SiteResult> {
  const { onProgress, onWarning, ...request } = options;
  const builder = await import("@kindsmith/site/build/index");
  return builder.buildSite(request, { onProgress, onWarning });
}
