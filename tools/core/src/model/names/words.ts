/** Joins the letters and digits of any text, each run capitalized: `night-drop` is `NightDrop`. */
export function pascalCase(text: string): string {
  return text
    .split(/[^A-Za-z0-9]+/)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("");
}

/** The start of a class name: `v1beta1` gives `V1beta1`, and `v1-2-0` gives `V1_2_0`. */
export function versionPrefix(version: string): string {
  return version.charAt(0).toUpperCase() + version.slice(1).replaceAll("-", "_");
}

/** A kind as an identifier. A kind may hold hyphens and never underscores, so none can clash. */
export function kindIdentifier(kind: string): string {
  return kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", "_");
}
