import MDXComponents from "@theme-init/MDXComponents";
import type { ComponentProps } from "react";

export default {
  ...MDXComponents,
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, which needs the focus
  table: (props: ComponentProps<"table">) => <table tabIndex={0} {...props} />,
};
