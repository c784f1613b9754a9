/** The names by which the Docusaurus plugin and its components find each other. */

export const PLUGIN_NAME = "kindsmith";

/** The types of our items in `themeConfig.navbar.items`. */
export const NAVBAR_ITEMS = {
  version: "custom-kindsmith-version",
  sections: "custom-kindsmith-sections",
  search: "custom-kindsmith-search",
} as const;
