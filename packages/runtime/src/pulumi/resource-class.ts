import { type HyphenatedField, providerKey, restoreHyphens } from "./hyphenated-outputs.js";
import { wireInputs } from "./inputs.js";
import type { Options, Properties, Pulumi } from "./sdk.js";

/** What a kind's resource and patch classes need to know about it. */
export interface ResourceKind {
  apiVersion: string;
  kind: string;
  /** The top-level fields that a user may set, other than `apiVersion` and `kind`. */
  inputs: string[];
  /** The inputs that a resource, but not a patch, must have. */
  required?: string[];
  /** The fields that only the cluster sets. */
  outputs?: string[];
  /** The inputs that are kept secret in Pulumi's state. */
  secrets?: string[];
  /** The kind's other API versions, as they stand in a type token. */
  aliases?: string[];
  /** Whether arguments beyond `inputs` are sent too. */
  open?: boolean;
  /** By type, from the kind's own on, the fields that lead to a key that the provider respells. */
  hyphenated?: HyphenatedField[][];
}

export interface ResourceClass {
  new (name: string, args?: Properties, opts?: Options): object;
  get(name: string, id: unknown, opts?: Options): object;
  isInstance(value: unknown): boolean;
  readonly __pulumiType: string;
}

/** Pulumi drops the first two from a resource's inputs, and the others would break the object. */
const RESERVED = /^(?:id|urn|getProvider|hasOwnProperty|__.*)$/;

/** Whether a top-level field's name is one that a Pulumi resource keeps for itself. */
export function isReservedName(name: string): boolean {
  return RESERVED.test(name);
}

/**
 * Makes a kind's class. It extends `CustomResource` directly, because Pulumi finds the user's
 * source position by counting stack frames.
 */
export function resourceClass(
  pulumi: Pulumi,
  version: () => string | undefined,
  module: string,
  kind: ResourceKind,
  suffix: "" | "Patch",
): ResourceClass {
  const className = kind.kind + suffix;
  const tokenIn = (each: string) => `kubernetes:${each}:${className}`;
  const token = tokenIn(module);
  const required = suffix ? [] : (kind.required ?? []);

  function inputsOf(name: string, args: Properties, opts: Options): Properties {
    const fail = (problem: string) => new Error(`${problem} in ${token} ${JSON.stringify(name)}`);
    const outputs = ["apiVersion", "kind", ...(kind.outputs ?? [])];
    const inputs = [...kind.inputs, ...(kind.open ? Object.keys(args) : [])];
    // Pulumi makes an output of each key, even one whose value is undefined.
    const props: Properties = {};
    for (const key of inputs) {
      const value = opts.id ? undefined : wireInputs({ [key]: argument(args, key) }, fail)[key];
      if (value === undefined && required.includes(key) && !opts.id && !opts.urn) {
        throw fail(`Missing required property '${key}'`);
      }
      if (!isReservedName(key)) {
        props[key] = value && kind.secrets?.includes(key) ? pulumi.secret(value) : value;
      } else if (value !== undefined) {
        throw fail(`Pulumi reserves the name '${key}' and cannot send that property`);
      }
    }
    for (const { name } of kind.hyphenated?.[0] ?? []) {
      if (providerKey(name) !== name) outputs.push(providerKey(name));
    }
    for (const key of outputs) props[key] = undefined;
    return opts.id ? props : { ...props, apiVersion: kind.apiVersion, kind: kind.kind };
  }

  function optionsOf(opts: Options): Options {
    const own: Options = { version: opts.version ?? version() };
    if (kind.aliases) own.aliases = kind.aliases.map((each) => ({ type: tokenIn(each) }));
    if (kind.secrets) own.additionalSecretOutputs = [...kind.secrets];
    return pulumi.mergeOptions(opts, own);
  }

  class Resource extends pulumi.CustomResource {
    static readonly __pulumiType = token;

    static get(name: string, id: unknown, opts?: Options): Resource {
      // Without an id the constructor would create the object that the caller meant to look up.
      if (!id) throw new Error(`Missing id to look up ${token} ${JSON.stringify(name)}`);
      return new Resource(name, undefined, { ...opts, id });
    }

    static isInstance(value: unknown): boolean {
      return (value as { __pulumiType?: unknown } | null | undefined)?.__pulumiType === token;
    }

    constructor(name: string, args?: Properties, opts?: Options) {
      super(token, name, inputsOf(name, args ?? {}, opts ?? {}), optionsOf(opts ?? {}));
      if (kind.hyphenated) restoreHyphens(this, kind.hyphenated);
    }
  }
  return Object.defineProperty(Resource, "name", { value: className });
}

/** Reads an argument, without taking `toString` and its kin for one. */
function argument(args: Properties, key: string): unknown {
  return key in Object.prototype && !Object.hasOwn(args, key) ? undefined : args[key];
}
