import useDocusaurusContext from "@docusaurus/useDocusaurusContext";
import SiteMetadata from "@theme-init/SiteMetadata";

/** Canonical addresses need the site's origin. Without one, the site names no host. */
export default function MetadataIfHosted() {
  return useDocusaurusContext().siteConfig.customFields?.hasOrigin ? <SiteMetadata /> : null;
}
