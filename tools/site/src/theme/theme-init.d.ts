declare module "@theme-init/NavbarItem/ComponentTypes" {
  export { default } from "@theme/NavbarItem/ComponentTypes";
}

declare module "@theme-init/SiteMetadata" {
  export { default } from "@theme/SiteMetadata";
}

declare module "@theme-init/MDXComponents" {
  export { default } from "@theme/MDXComponents";
}
