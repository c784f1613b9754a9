import type { Json, Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { NameScope } from "@kindsmith/core/model/names/name-scope";
import { pascalCase } from "@kindsmith/core/model/names/words";
import type { Comments } from "./literals.js";
import type { Edition, PackagePlan } from "./target.js";

/** A manifest, and the package in whose types it is to be written. */
export interface ExampleObject
  extends Pick<PackagePlan, "name" | "version" | "options" | "repository"> {
  edition: Edition;
  kind: Kind;
  manifest: Record<string, Json>;
  comments?: Comments;
}

/** A program that builds some manifests with a target's types. */
export interface Example {
  /** The name of its tab on the site, such as `Go`. */
  label: string;
  /** The name by which Markdown knows its language, such as `go`. */
  language: string;
  code: string;
}

/**
 * Writes objects as one program, or gives nothing if the target has no types for one of them.
 * The site runs it in the browser too, so it uses no Node API.
 *
 * @param width the columns after which a list or an object goes on several lines
 * @param isFile whether to write a whole file that exports the objects, and not a snippet
 */
export type ExampleWriter = (
  objects: ExampleObject[],
  width: number,
  isFile?: boolean,
) => Example | undefined;

/**
 * A variable for each object: `deployment` alone, `webDeployment` among others, and
 * `shopWebDeployment` if another namespace has one of that name.
 *
 * @param spell turns a name in camel case into the language's own style
 */
export function variableNames(
  objects: ExampleObject[],
  reserved: Iterable<string>,
  spell = (name: string) => name,
): string[] {
  const scope = new NameScope(reserved, (name, attempt) => `${name}${attempt + 1}`);
  const rivals = groupBy(objects, (object) => `${object.kind.kind} ${nameOf(object)}`);
  const namespaceOf = ({ manifest }: ExampleObject) => Object(manifest.metadata).namespace ?? "";
  const areApart = (all: ExampleObject[]) => new Set(all.map(namespaceOf)).size > 1;
  const qualified = new Set([...rivals.values()].filter(areApart).flat());
  return objects.map((object) => {
    const { kind } = object;
    const name = `${qualified.has(object) ? namespaceOf(object) : ""} ${nameOf(object)}`;
    const own = objects.length > 1 ? pascalCase(name) : "";
    const words = joined(own.replace(/^\d+/, ""), pascalCase(kind.kind));
    const camel = words.replace(/^[A-Z]+?(?=[A-Z][a-z]|[^A-Z]|$)/, (start) => start.toLowerCase());
    return scope.claim(spell(scope.has(spell(camel)) && !own ? `${camel}Object` : camel));
  });
}

function nameOf({ manifest }: ExampleObject): string {
  const { name, generateName } = Object(manifest.metadata);
  return String(name ?? generateName ?? "");
}

/** Says no word twice: `AppConfig` and `ConfigMap` give `AppConfigMap`. */
function joined(name: string, kind: string): string {
  for (const { index } of name.matchAll(/[A-Z]/g)) {
    const isWordOfKind = !/[a-z]/.test(kind.charAt(name.length - index));
    if (isWordOfKind && kind.toLowerCase().startsWith(name.slice(index).toLowerCase())) {
      return name.slice(0, index) + kind;
    }
  }
  return name + kind;
}
