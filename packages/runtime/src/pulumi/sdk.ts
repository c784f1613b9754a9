/** The resource options that kindsmith reads or sets. All others pass through. */
export interface Options {
  id?: unknown;
  urn?: string;
  version?: string;
  aliases?: unknown[];
  additionalSecretOutputs?: string[];
}

export type Properties = Record<string, unknown>;

/** The part of `@pulumi/pulumi` in use. The caller passes its own copy, so this package needs none. */
export interface Pulumi {
  CustomResource: new (type: string, name: string, props: Properties, opts: Options) => object;
  mergeOptions(first: Options, second: Options): Options;
  secret(value: unknown): unknown;
  log: { warn(message: string): unknown };
  runtime: {
    registerResourceModule(
      pkg: string,
      module: string,
      factory: { construct(name: string, type: string, urn: string): object },
    ): void;
  };
}
