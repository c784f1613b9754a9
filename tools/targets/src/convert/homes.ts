import type { Config } from "@kindsmith/core/config/config";
import { faultOfPackageName } from "@kindsmith/core/config/package-names";
import { DEFAULT_NAME, packagesOf } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import { versionIn } from "@kindsmith/core/output/record";
import { Node } from "@kindsmith/core/sources/io/node";
import type { Observer } from "@kindsmith/core/sources/observer";
import { type FoundCrds, findCrds } from "@kindsmith/manifests/crds-among-manifests";
import type { ManifestFile } from "@kindsmith/manifests/files";
import type { Target as Judged } from "@kindsmith/manifests/targets";
import { repositoryField } from "../generate/repository-field.js";
import { type PackageRequest, requestOf } from "../generate/requests.js";
import type { ExampleObject } from "../kit/example.js";
import type { Target } from "../kit/target.js";
import { optionsFor } from "../options.js";
import { packageNearby } from "./package-nearby.js";

export interface HomeOptions extends Observer {
  config?: Config | undefined;
  /** The generated package that has the custom kinds. */
  name?: string | undefined;
  options: Record<string, string>;
}

/** A kind, and the package that a program imports it from. */
type Home = Omit<ExampleObject, "manifest">;

/** The packages of the embedded minors that kindsmith itself releases, by target. */
const PUBLISHED = new Map([
  ["models", "@kindsmith/models"],
  ["pulumi", "@kindsmith/pulumi-types"],
  ["python", "@kindsmith/python"],
]);

/** Finds each kind where `validate` did: in the minor, the manifests' CRDs, `--crd` or the config. */
export class Homes {
  private readonly known = new Map<string, Home | undefined>();
  private crds: FoundCrds | undefined;
  private configured: Promise<{ request?: PackageRequest; apis: Api[] }[]> | undefined;

  constructor(
    private readonly target: Target,
    private readonly judged: Judged,
    private readonly files: ManifestFile[],
    private readonly options: HomeOptions,
  ) {
    const fault = options.name && faultOfPackageName(options.name);
    if (fault) throw new InputError(fault);
  }

  async of(apiVersion: string, kind: string): Promise<Home | undefined> {
    const key = `${apiVersion} ${kind}`;
    if (!this.known.has(key)) this.known.set(key, await this.find(apiVersion, kind));
    return this.known.get(key);
  }

  private async find(apiVersion: string, name: string): Promise<Home | undefined> {
    const { base, additions, kubernetes } = this.judged;
    const kindIn = (api: Api) =>
      api.kinds.find((each) => each.kind === name && apiVersionOf(each) === apiVersion);
    const builtIn = kindIn(base);
    if (builtIn) {
      const edition = { prefix: `v${kubernetes}`, api: base };
      return { ...(await this.packageOfMinor()), edition, kind: builtIn };
    }
    this.configured ??= this.readConfig();
    const configured = (await this.configured).filter(({ apis }) => apis.some(kindIn));
    const api = [
      ...(await this.amongManifests(`${name} ${groupOf(apiVersion)}`)),
      ...additions.map((each) => each.api).reverse(),
      ...configured.flatMap(({ apis }) => apis).reverse(),
    ].find(kindIn);
    const kind = api && kindIn(api);
    if (!kind) return undefined;
    const requests = configured.flatMap(({ request }) => request ?? []);
    const request = requests.findLast((each) => this.ownIn(each)) ?? requests.at(-1);
    return { ...(await this.packageOf(request, kind.group)), edition: { prefix: "", api }, kind };
  }

  private async amongManifests(key: string): Promise<Api[]> {
    this.crds ??= findCrds(this.files, {});
    const crd = this.crds.get(key);
    if (!crd) return [];
    const { readCrds } = await import("@kindsmith/core/sources/crd/read");
    return [readCrds([new Node(crd.value, crd.place)], this.judged.base)];
  }

  /** Each of the config's packages with its custom kinds, after those that only `validate` knows. */
  private async readConfig() {
    const { config } = this.options;
    if (!config) return [];
    const { crdsOfConfig } = await import("@kindsmith/manifests/config-crds");
    const none = { ...config, sources: [], packages: [], validate: undefined };
    const apisOf = (part: Partial<Config>) => crdsOfConfig({ config: { ...none, ...part } });
    const all: { request?: PackageRequest; apis: Api[] }[] = [
      { apis: await apisOf({ validate: config.validate }) },
    ];
    for (const request of await this.requests()) {
      const entry = config.packages?.[request.entry ?? -1];
      const apis = await apisOf(entry ? { packages: [entry] } : { sources: config.sources });
      all.push({ request, apis });
    }
    return all;
  }

  private requests(): Promise<PackageRequest[]> {
    const { config = {} } = this.options;
    return Promise.all(packagesOf<Target>(config).map((each) => requestOf(each, config)));
  }

  private ownIn(request: PackageRequest | undefined) {
    return request?.targets.find(({ target }) => target.name === this.target.name);
  }

  /** A package of the config that holds the minor comes before kindsmith's own. */
  private async packageOfMinor() {
    const request = (await this.requests()).findLast(
      (each) => this.ownIn(each)?.folder && each.sources.includes(this.judged.kubernetes),
    );
    const name = PUBLISHED.get(this.target.name);
    if (request || !name) return this.packageOf(request, "");
    return { name, version: "0.0.0", options: {} };
  }

  private async packageOf(request: PackageRequest | undefined, group: string) {
    const { config = {}, name, options } = this.options;
    const own = this.ownIn(request);
    const place =
      own && request?.split
        ? (await import("../generate/split.js")).placeOfGroup(request, this.target.name, group)
        : own;
    // With another name it is another package, of which the config says nothing.
    const isOther = name !== undefined && name !== place?.name && name !== request?.name;
    const known =
      isOther || !request
        ? await packageNearby(name ?? DEFAULT_NAME, this.target.name)
        : { name: place?.name ?? request.name, options: request.options };
    const folder = isOther ? undefined : place?.folder;
    return {
      name: known.name,
      version: folder ? versionIn(folder) : "0.0.0",
      options: optionsFor(this.target, { ...known.options, ...options }),
      repository: folder ? repositoryField(config, folder) : undefined,
    };
  }
}
