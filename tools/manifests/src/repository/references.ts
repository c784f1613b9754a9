import { isObject } from "@kindsmith/runtime/internal";
import { documentsIn } from "../files.js";
import { textAt } from "../objects.js";

/** A text in a kustomization, or in the settings of one of its plugins, that names a file or a folder. */
export interface Reference {
  /** The top-level key that it is under, in lower case. */
  section: string;
  path: string;
  /** Whether it is the text of objects, in place of the path of their file. */
  isInline: boolean;
  replace(path: string): void;
}

const words = (text: string) => new Set(text.toLowerCase().split(" "));

export const RESOURCES = words("resources bases components");
export const PLUGINS = words("generators transformers validators");
export const PATCHES = words("patches patchesStrategicMerge patchesJson6902");
const PATHS = words(
  "crds configurations path paths files env envs targetFilePath valuesFile additionalValuesFiles",
);
/** Below these, keys are the user's own, or a `path` is that of a field. */
const NO_PATHS = words(
  "metadata labels commonLabels annotations commonAnnotations options generatorOptions valuesInline fieldSpecs",
);

/** Kustomize matches keys as Go does, whatever their case. */
export const folded = (key: string) => key.toUpperCase().toLowerCase();

export function* referencesIn(settings: unknown, within?: string): Iterable<Reference> {
  if (Array.isArray(settings)) for (const item of settings) yield* referencesIn(item, within);
  if (!isObject(settings)) return;
  for (const [written, value] of Object.entries(settings)) {
    const key = folded(written);
    const section = within ?? key;
    if (NO_PATHS.has(key)) continue;
    yield* referencesIn(value, section);
    if (![RESOURCES, PLUGINS, PATCHES, PATHS].some((keys) => keys.has(key))) continue;
    const holder: Record<string, unknown> = Array.isArray(value) ? (value as never) : settings;
    for (const at of Array.isArray(value) ? Object.keys(value) : [written]) {
      const text = holder[at];
      if (typeof text !== "string" || text === "") continue;
      // A generator's file may have the key for its content before it.
      const prefix = (key === "files" && /^[^=]*=/.exec(text)?.[0]) || "";
      const mayBeInline = PLUGINS.has(key) || PATCHES.has(key) || key === "paths";
      yield {
        section,
        path: text.slice(prefix.length),
        isInline: mayBeInline && holdsObjects(text),
        replace(path) {
          holder[at] = prefix + path;
        },
      };
    }
  }
}

function holdsObjects(text: string): boolean {
  const documents = text.includes(":") ? documentsIn(text) : [];
  return documents.length > 0 && documents.every(({ node }) => textAt(node.value, "kind"));
}

/** Whether Kustomize would take a path for an address, as it does even if there is such a folder. */
export const isRemote = (path: string) =>
  /^(git::|[a-z][a-z0-9+.-]*:\/\/|[a-z][\w.-]*@[^/]*[:/]|github\.com[/:])/i.test(path);
