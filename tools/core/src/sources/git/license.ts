import type { Repository, TreeEntry } from "./repository.js";

/** The licences that their titles or first words tell apart. */
const OPENINGS: [string, RegExp][] = [
  ["Apache-2.0", /Apache License,?\s+Version 2\.0/],
  ["MPL-2.0", /Mozilla Public License,?\s+version 2\.0/i],
  ["MIT", /Permission is hereby granted, free of charge/],
];

/** The SPDX identifier of the licence at a commit's root, if it is plainly a common one. */
export async function licenseIn(repository: Repository, tree: TreeEntry[]) {
  const files = tree.filter(({ path }) => /^(licen[cs]e|copying)(\.(md|txt))?$/i.test(path));
  const [text] = await repository.read(files.slice(0, 1));
  const opening = text?.toString("utf8", 0, 300) ?? "";
  return OPENINGS.find(([, pattern]) => pattern.test(opening))?.[0];
}
