import type { PackageManager } from "./package-manager.js";

/** What `kindsmith site` needs for HTML. Only the site's workflow waits for these to install. */
export const SITE_BUILDERS =
  "@docusaurus/core@3.10 @docusaurus/faster@3.10 @docusaurus/preset-classic@3.10 react@19 react-dom@19 typedoc@0.28";

export interface CiSettings {
  manager: PackageManager;
  /** The branch from which releases are made. */
  branch: string;
  scope: string;
  changesetsMajor: number;
}
