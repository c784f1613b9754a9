import { backoff, pause } from "../internal-http.js";
import { any, type KindInfo, model } from "../v1.js";
import { rootOf } from "./collection.js";
import { ApiError, isNotFound } from "./errors.js";
import type { AnyKind, TypeMeta } from "./resource-types.js";
import type { Transport } from "./transport.js";

interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
}

/** How long a kind may take to appear, since its CRD may have been made a moment ago. */
const USUAL_WAIT = 2_000;
/** The same for a CRD that this client has applied itself. */
const EXPECTED_WAIT = 60_000;
const LONGEST_DELAY = 500;

/** Makes classes for the kinds that a server serves, and asks again only for one that it lacks. */
export class Discovery {
  readonly #classes = new Map<string, AnyKind>();
  readonly #expected = new Set<string>();

  constructor(private readonly transport: Transport) {}

  /** Takes note of a kind that is about to be served, perhaps otherwise than before. */
  expect(type: TypeMeta): void {
    this.#classes.delete(keyOf(type));
    this.#expected.add(keyOf(type));
  }

  async classOf(type: TypeMeta, signal: AbortSignal | undefined): Promise<AnyKind> {
    const { apiVersion, kind } = type;
    const path = rootOf(apiVersion);
    const wait = this.#expected.has(keyOf(type)) ? EXPECTED_WAIT : USUAL_WAIT;
    const deadline = performance.now() + Math.min(wait, this.transport.timeout);
    for (let misses = 0; ; misses++) {
      if (!this.#classes.has(keyOf(type))) await this.#read(apiVersion, path, signal);
      const found = this.#classes.get(keyOf(type));
      if (found) return found;
      if (performance.now() > deadline) {
        const message = `there is no kind ${kind} in ${apiVersion}`;
        throw new ApiError({ code: 404, reason: "NotFound", message }, `GET ${path}`);
      }
      await pause(backoff(misses, LONGEST_DELAY), signal);
    }
  }

  async #read(apiVersion: string, path: string, signal: AbortSignal | undefined): Promise<void> {
    const list = await this.transport.json({ method: "GET", path, signal }).catch((error) => {
      if (!isNotFound(error)) throw error;
    });
    const resources = (list as { resources?: ApiResource[] } | undefined)?.resources ?? [];
    for (const { name: plural, kind, namespaced } of resources) {
      const key = keyOf({ apiVersion, kind });
      if (plural.includes("/") || this.#classes.has(key)) continue;
      const subresources = resources
        .filter(({ name }) => name.startsWith(`${plural}/`))
        .map(({ name }) => name.slice(plural.length + 1));
      const scope = namespaced ? "Namespaced" : "Cluster";
      this.#classes.set(key, classFor({ apiVersion, kind, plural, scope, subresources }));
    }
  }
}

const keyOf = ({ apiVersion, kind }: TypeMeta) => `${apiVersion} ${kind}`;

/** A class that knows where its kind is kept and none of its fields, so they stay plain JSON. */
export function classFor(kind: KindInfo): AnyKind {
  const custom = kind.apiVersion.includes(".") && !kind.apiVersion.includes(".k8s.io/");
  return model(kind.kind, () => ({ metadata: any }), { kind, custom, open: true }) as AnyKind;
}
