import { InputError } from "@kindsmith/core/input-error";
import { compareMinors } from "@kindsmith/core/model/versions";
import { type ApiWithCrds, type CrdGroup, mergeWithCrds } from "@kindsmith/core/sources/crd/group";
import { isEmbeddedSource, type LoadOptions, readPartsByGroup } from "@kindsmith/core/sources/load";
import type { Part } from "@kindsmith/core/sources/opened";
import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import type { Edition } from "../kit/target.js";

export interface Editions {
  apis: Edition[];
  /**
   * The groups of the first API, if its sources are files of CRDs. That edition then reads them all
   * when it is first looked into, so work that can go by group takes these instead.
   */
  groups?: CrdGroup[];
}

export function editionOf(minor: string): Edition {
  return { prefix: `v${minor}`, api: embeddedApi(minor) };
}

export async function openEditions(parts: Part[], options: LoadOptions): Promise<Editions> {
  const minors = [...new Set(parts.filter(isEmbeddedSource))].sort(compareMinors).map(editionOf);
  const others = parts.filter((part) => !isEmbeddedSource(part));
  if (others.length === 0 && minors.length > 0) {
    if (options.groups?.length) throw new InputError("groups choose among CRDs, and none is named");
    return { apis: minors };
  }
  const read = await readPartsByGroup(others, options, { readsAll: true });
  if (Array.isArray(read)) return { apis: [editionOfGroups(read), ...minors], groups: read };
  if (read.api.unserved.length > 0 && read.api.kinds.length === 0) throw nothingServed();
  return { apis: [{ prefix: "", ...read }, ...minors] };
}

/** As `openEditions`, with every fault and warning found now. */
export async function loadEditions(parts: Part[], options: LoadOptions): Promise<Edition[]> {
  const { apis, groups } = await openEditions(parts, options);
  const editions = apis.map((edition) => ({ ...edition }));
  if (groups) checkGroups(groups, options);
  return editions;
}

/** Reads the groups that nothing has read yet, and tells of what is wrong in any of them. */
export function checkGroups(groups: CrdGroup[], { onWarning }: LoadOptions): void {
  const facts = groups.map((group) => group.facts());
  if (facts.every(({ kinds }) => kinds === 0)) throw nothingServed();
  for (const warning of facts.flatMap(({ warnings }) => warnings)) onWarning?.(warning);
}

export function editionOfGroups(groups: CrdGroup[]): Edition {
  let merged: ApiWithCrds | undefined;
  const readOne = (group: CrdGroup) => {
    const read = group.withCrds();
    group.facts();
    return read;
  };
  const whole = () => {
    // A group by itself knows how long to stay in memory.
    if (groups.length === 1) return readOne(groups[0] as CrdGroup);
    merged ??= mergeWithCrds(groups.map(readOne));
    return merged;
  };
  return {
    prefix: "",
    get api() {
      return whole().api;
    },
    get crds() {
      return whole().crds;
    },
    get whyCrdsAreMissing() {
      return whole().whyCrdsAreMissing;
    },
  };
}

function nothingServed(): InputError {
  return new InputError(
    "no version of these CRDs has `served: true`, so there is nothing to write",
  );
}
