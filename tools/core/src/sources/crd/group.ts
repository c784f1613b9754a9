import { cache } from "../../cache.js";
import type { Api } from "../../model/api.js";
import { mergeApis } from "../../model/assemble.js";
import { compareText } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import { sha256 } from "../../sha256.js";
import { groupOfCrd, Inputs } from "../inputs.js";
import type { Node } from "../io/node.js";
import { includeFile, parseFile, readUnchanged, type ScannedFile } from "../scanned-file.js";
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
  files: Omit<ScannedFile, "parse">[];
  kubernetes: string;
  isChecked: boolean;
}

/** The latest reading of a large source's group, which the next target or step is likely to want. */
let latest: { group: CrdGroup; reading: Reading } | undefined;

interface Reading {
  api: Api;
  inputs: Inputs;
  definitions: Node[];
  textWarnings: string[];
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
        parse: () => parseFile(readUnchanged(file), file.name),
      })),
      { metadata: embeddedMetadata(kubernetes), check, isSmall: false },
    );
  }

  /** Nothing, unless its files are on the disk and are its alone. */
  onDisk(): GroupOnDisk | undefined {
    const { name, kubernetes, context } = this;
    const files = this.files.map(({ parse: _, ...file }) => file);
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

  /** As `key`, for what may hold warnings, which name their files. */
  get keyWithNames(): unknown[] {
    return [this.key, this.files.map(({ name, isSkimmed }) => [name, isSkimmed])];
  }

  /** The warnings about the text of its skimmed files, such as of a key that is given twice. */
  textWarnings(): string[] {
    return this.read().textWarnings;
  }

  /** It reads the group, unless an earlier run did. Ask right after `api`, while that is at hand. */
  facts(): GroupFacts {
    const { check } = this.context;
    const key = ["group facts", this.keyWithNames, check !== undefined];
    this.knownFacts ??= cache.memo(key, () => {
      const { api, crds, whyCrdsAreMissing } = this.withCrds();
      const kinds = api.kinds.filter(({ listOf }) => !listOf).length;
      const warnings = [...this.textWarnings(), ...(check?.(this.read().definitions, api) ?? [])];
      return { kinds, hasCrds: crds !== undefined, whyCrdsAreMissing, warnings };
    });
    return this.knownFacts;
  }

  private read(): Reading {
    const known = latest?.group === this ? latest.reading : this.reading;
    if (known) return known;
    latest = undefined;
    const inputs = new Inputs();
    const textWarnings = this.files.flatMap((file) => includeFile(inputs, file));
    const definitions = inputs.definitions.filter((crd) => groupOfCrd(crd) === this.name);
    const api = readCrds(definitions, this.context.metadata);
    const reading = { api, inputs, definitions, textWarnings };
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
