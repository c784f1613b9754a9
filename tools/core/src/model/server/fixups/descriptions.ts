import { descriptionFixup } from "./fixup.js";

export const doubledBackslashes = descriptionFixup(
  "doubled-backslashes",
  "Some Go comments escape backslashes as if they were strings, so a path or a pattern shows two.",
  (text) => text.replaceAll("\\\\", "\\"),
);

export const sourceTreeLinks = descriptionFixup(
  "source-tree-links",
  "Some links are relative to the root of Kubernetes' repository, and lead nowhere outside it.",
  (text) =>
    text.replaceAll("](/pkg/", "](https://github.com/kubernetes/kubernetes/blob/master/pkg/"),
);
