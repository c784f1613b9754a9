/** What the pages, the build and the editor say to each other. The editor is a bundle of its own. */

import type { Api } from "@kindsmith/core/model/api";
import type { Html } from "./pages";

/** The columns after which an example's list or object goes on several lines. */
export const EXAMPLE_WIDTH = 56;

/** A package in whose types examples are written. */
export interface ExamplePackage {
  target: string;
  name: string;
  version: string;
  options: Record<string, string>;
}

/** The kinds of one group version, with all that they refer to. */
export interface SchemaFile {
  api: Api;
  /** The subpath of the edition in its packages, such as `v1.34`. */
  prefix: string;
  packages: ExamplePackage[];
}

/** Against what manifests are judged. */
export interface Scope {
  base: string;
  /** Such as `Kubernetes 1.34`. */
  title: string;
  /** The address of the chosen edition, and then of each other project's newest. */
  editions: string[];
}

export interface Finding {
  severity: "error" | "warning";
  path: string;
  message: string;
  line: number;
  column: number;
  /** The field's place on its kind's page. */
  href?: string;
}

export interface Verdict {
  /** With `unchecked`, nothing was refused, but there is no object or not all could be checked. */
  outcome: "accepted" | "refused" | "unchecked";
  findings: Finding[];
}

export interface EditorOptions {
  text: string;
  /** The stored object, as YAML, if the text is an update of it. */
  old?: string;
  scope: Scope;
  /** Gets each program's code by the label of its tab. */
  onVerdict(verdict: Verdict, programs: Record<string, Html>): void;
  onChange(text: string): void;
}

export interface Editor {
  focus(place?: { line: number; column: number }): void;
  destroy(): void;
}
