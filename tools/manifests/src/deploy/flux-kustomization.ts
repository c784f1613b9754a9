import { join } from "node:path";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { ifReadable } from "../files.js";
import { listAt, mapAt, textAt, valueAt } from "../objects.js";
import { sortAt } from "../repository/work-tree.js";
import type { Variables } from "../values/variables.js";
import { locate } from "./flux-sources.js";
import { dataOf, type Inventory, refIn, textsIn } from "./inventory.js";
import type { Item } from "./item.js";
import { recipeAt } from "./location.js";
import { editedOverlayRecipe } from "./overlays.js";
import type { Built, DeployContext, Recipe } from "./recipe.js";

export function fluxKustomization(item: Item, context: DeployContext): Recipe[] {
  const { spec } = item;
  const source = refIn(valueAt(spec, "sourceRef"));
  const { address, path } = locate(source, textAt(spec, "path"), item, context.inventory);
  const recipe = recipeAt(address, path, item, context, (root, where) => {
    const folder = join(root, path);
    const labels = mapAt(spec, "commonMetadata", "labels");
    const isThere = (component: unknown) =>
      valueAt(spec, "ignoreMissingComponents") !== true || sortAt(join(folder, String(component)));
    const changes = {
      namespace: textAt(spec, "targetNamespace"),
      namePrefix: textAt(spec, "namePrefix"),
      nameSuffix: textAt(spec, "nameSuffix"),
      patches: listAt(spec, "patches"),
      images: listAt(spec, "images"),
      components: listAt(spec, "components").filter(isThere),
      labels: Object.keys(labels).length > 0 ? [{ pairs: labels }] : [],
    };
    return editedOverlayRecipe(folder, item, item.part(mapAt(spec), "spec"), changes, where);
  });
  const finish = (built: Built) =>
    Object.assign(built, substitutionOf(item, built, context), {
      recreates: valueAt(spec, "force") === true,
    });
  return [{ ...recipe, finish }];
}

function substitutionOf(
  item: Item,
  built: Built,
  { inventory, given }: DeployContext,
): Pick<Built, "variables" | "secrets"> {
  const postBuild = valueAt(item.spec, "postBuild");
  const values = new Map<string, string | undefined>();
  const secrets = [...(item.file.secrets ?? [])];
  let others: Variables["others"] = "none";
  for (const reference of listAt(postBuild, "substituteFrom")) {
    const holder = inventory.find(refIn(reference), item);
    const data = holder ? dataOf(holder) : [];
    for (const [name, value] of data) values.set(name, value);
    if (holder?.written.kind === "Secret") secrets.push(...textsIn([...new Map(data).values()]));
    if (!holder) others = "outside";
  }
  for (const [name, value] of Object.entries(mapAt(postBuild, "substitute"))) {
    const isHidden = item.resolved.hidden.some(
      ({ steps }) => steps.join() === `spec,postBuild,substitute,${name}`,
    );
    values.set(name, isHidden ? undefined : String(value ?? ""));
  }
  // Flux leaves objects alone unless it has a variable.
  const isOn =
    values.size > 0 || others === "outside" || textAt(postBuild, "substituteStrategy") === "Always";
  // Whatever deploys this Kustomization may patch it, and that may not have been built.
  const mayBePatched = item.file.isPartial || (hasVariables(built) && hasMutator(inventory));
  if (!isOn && !given && !mayBePatched) return { variables: undefined, secrets };
  for (const [name, value] of [...values, ...(given?.values ?? [])])
    values.set(name, value?.replaceAll("\n", ""));
  if (others === "none" && (!isOn || mayBePatched)) others = "unlisted";
  return { variables: { values, others, isOptional: !isOn }, secrets };
}

const hasVariables = ({ file, read }: Built) =>
  ifReadable(() => /\$\{/.test(decodeText(read(), file)));

/** Kubernetes' and Kyverno's kinds that change objects as they are admitted. */
const MUTATORS = [
  "MutatingWebhookConfiguration",
  "MutatingAdmissionPolicy",
  "MutatingPolicy",
  "ClusterPolicy",
];

/** Whether the repository installs something that may give Kustomizations their `postBuild`. */
function hasMutator(inventory: Inventory): boolean {
  const isForKustomizations = ({ written: { kind, node } }: Item) => {
    const text = stringifyJson(node.value);
    return (
      /kustomize\.toolkit\.fluxcd\.io|"Kustomization"/.test(text) &&
      (kind === "MutatingWebhookConfiguration" || text.includes("postBuild"))
    );
  };
  // A remote chart is not rendered by default, so only its release's name says what it installs.
  const isNamedSo = ({ written }: Item) => {
    const name = textAt(written.node.value, "metadata", "name");
    return /mutat/.test(name) && /kustomiz|flux/.test(name);
  };
  return (
    MUTATORS.some((kind) => inventory.all(kind).some(isForKustomizations)) ||
    inventory.all("HelmRelease").some(isNamedSo)
  );
}
