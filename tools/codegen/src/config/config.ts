import type { Source } from "../sources/source.js";

/** A `kindsmith.config.json`, with its paths made absolute. */
export interface Config {
  /** The file that it was read from. */
  file: string;
  kubernetes?: string;
  sources: Source[];
  /** Take only the CRDs of these groups, from every source. A `*` stands for any text. */
  groups?: string[];
  targets?: string[];
  name?: string;
  out?: string;
  standalone?: boolean;
  options?: Record<string, string>;
}
