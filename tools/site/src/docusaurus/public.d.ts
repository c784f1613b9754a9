declare namespace kindsmith {
  /** Paths are relative to the Docusaurus site's folder. */
  interface PluginOptions {
    /** The config file. By default, the nearest `kindsmith.config.json`. */
    config?: string;
    /** API arguments, as the command takes them, in place of the config's packages. */
    sources?: string[];
    /** The name of the package that is generated from `sources`. */
    name?: string;
    /** That package's targets. `models` and `pulumi` have reference pages. */
    targets?: string[];
    /** The minor that CRDs take `ObjectMeta` from. */
    kubernetes?: string;
    /** The path of the reference within the site. It is `reference` by default. */
    routeBasePath?: string;
  }
}

/** The Docusaurus plugin, which adds the reference to a site that you already have. */
declare function kindsmith(context: unknown, options: kindsmith.PluginOptions): { name: string };

export = kindsmith;
