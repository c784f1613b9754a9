import { cache } from "../../cache.js";
import type { Api } from "../../model/api.js";
import { mergeApis } from "../../model/assemble.js";
import { compareText } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import { sha256 } from "../../sha256.js";
import { Inputs } from "../inputs.js";
import type { Node } from "../io/node.js";
import { groupOfCrd, parseFile, readUnchanged, type ScannedFile } from "../scanned-file.js";
import { embeddedMetadata } from "../snapshot/embedded.js";
import { type InstallableCrds, installableCrds } from "./installable.js";
import { readCrds } from "./read.js";
import { loadCrdCheck } from "./warnings.js";

export type ApiWithCrds = { api: Api } & InstallableCrds;

/** What can be said of a group without reading it again. */
export interface GroupFacts {
  /** Each served version of each kind, without lists. */
  kinds: number;
  hasCrds: boolean;
  whyCrdsAreMissing?: string;
  warnings: string[];
}

export interface GroupContext {
  /** The API whose `ObjectMeta` the CRDs borrow. */
  metadata: Api;
  /** Finds what a server would refuse. Without it, nobody asked. */
  check?(crds: Node[], api: Api): string[];
  /** Whether the source is so small that all its groups may stay in memory. */
  isSmall: boolean;
}

/** All that another thread needs to read a group. */
export interface GroupOnDisk {
  name: string;
  files: Omit<ScannedFile, "inputs">[];
  kubernetes: string;
  isChecked: boolean;
}

/** The latest reading of a large source's group, which the next target or step is likely to want. */
let latest: { group: CrdGroup; reading: Reading } | undefined;

interface Reading {
  api: Api;
  inputs: Inputs;
  definitions: Node[];
  installable?: InstallableCrds;
}

/** The CRDs of one API group. No group's model depends on another's, so each is read by itself. */
export class CrdGroup {
  /** A digest of all that the group is read from, by which to keep what is made of it. */
  readonly key: string;
  private reading: Reading | undefined;
  private knownFacts: GroupFacts | undefined;

  constructor(
    readonly name: string,
    private readonly files: ScannedFile[],
    private readonly context: GroupContext,
  ) {
    const digests = files.map(({ digest }) => digest);
    this.key = sha256(JSON.stringify([name, context.metadata.kubernetes, digests]));
  }

  static async fromDisk({ name, files, kubernetes, isChecked }: GroupOnDisk): Promise<CrdGroup> {
    const check = isChecked ? await loadCrdCheck() : undefined;
    return new CrdGroup(
      name,
      files.map((file) => ({
        ...file,
        inputs: () => parseFile(readUnchanged(file), file.name).inputs,
      })),
      { metadata: embeddedMetadata(kubernetes), check, isSmall: false },
    );
  }

  /** Nothing, unless its files are on the disk and are its alone. */
  onDisk(): GroupOnDisk | undefined {
    const { name, kubernetes, context } = this;
    const files = this.files.map(({ inputs: _, ...file }) => file);
    const isApart = files.every(({ isOnDisk, groups }) => isOnDisk && groups?.length === 1);
    return isApart && kubernetes
      ? { name, files, kubernetes, isChecked: !!context.check }
      : undefined;
  }

  /** The minor whose `ObjectMeta` it borrows. */
  get kubernetes(): string | undefined {
    return this.context.metadata.kubernetes;
  }

  /** @throws {@link InputError} for a CRD that cannot be read */
  api(): Api {
    return this.read().api;
  }

  withCrds(): ApiWithCrds {
    const reading = this.read();
    reading.installable ??= installableCrds(reading.inputs, reading.api);
    return { api: reading.api, ...reading.installable };
  }

  /** It reads the group, unless an earlier run did. Ask right after `api`, while that is at hand. */
  facts(): GroupFacts {
    const { check } = this.context;
    // Warnings name their files.
    const key = ["group facts", this.key, check && this.files.map(({ name }) => name)];
    this.knownFacts ??= cache.memo(key, () => {
      const { api, crds, whyCrdsAreMissing } = this.withCrds();
      const kinds = api.kinds.filter(({ listOf }) => !listOf).length;
      const warnings = check?.(this.read().definitions, api) ?? [];
      return { kinds, hasCrds: crds !== undefined, whyCrdsAreMissing, warnings };
    });
    return this.knownFacts;
  }

  private read(): Reading {
    const known = latest?.group === this ? latest.reading : this.reading;
    if (known) return known;
    latest = undefined;
    const inputs = new Inputs();
    for (const file of this.files) inputs.include(file.inputs());
    const definitions = inputs.definitions.filter((crd) => groupOfCrd(crd) === this.name);
    const reading = { api: readCrds(definitions, this.context.metadata), inputs, definitions };
    if (this.context.isSmall) this.reading = reading;
    else latest = { group: this, reading };
    return reading;
  }
}

export function mergeWithCrds(parts: ApiWithCrds[]): ApiWithCrds {
  const crds = parts
    .flatMap((part) => part.crds ?? [])
    .sort((a, b) => compareText(a.metadata.name, b.metadata.name));
  return compact({
    api: mergeApis(parts.map(({ api }) => api)),
    crds: crds.length > 0 ? crds : undefined,
    whyCrdsAreMissing: parts.find((part) => part.whyCrdsAreMissing)?.whyCrdsAreMissing,
  });
}
