/** Which APIs a site describes. */
export interface SiteInput {
  /** API arguments. Without any, the config says. */
  sources?: string[];
  /** The config file. By default, the nearest `kindsmith.config.json`. */
  config?: string;
  /** The name and the targets of the package that is generated from `sources`. */
  name?: string;
  targets?: string[];
  /** The minor that CRDs take `ObjectMeta` from. */
  kubernetes?: string;
  /** The origin that hosts the site, in place of the config's. */
  url?: string;
}

/** What the site builder's own steps pass on. */
export interface BuildInput extends SiteInput {
  /** For `--serve`, the revision of the user's files. The working tree is then a version. */
  preview?: number;
}

export interface SiteRequest extends SiteInput {
  /** An empty folder, or one that holds an earlier site. */
  out: string;
  /** The path at which the site is hosted. It is `/` by default. */
  base?: string;
  /** It is `html` by default. */
  format?: "html" | "markdown";
  /** For Markdown, puts the newest version of each project into one `README.md`. */
  oneFile?: boolean;
}

export interface SiteResult {
  pages: number;
}
