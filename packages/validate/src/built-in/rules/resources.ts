import type { Field } from "../../field.js";
import { millisOf } from "../../quantity.js";
import { isQualifiedName } from "../../syntax.js";
import {
  all,
  type Check,
  each,
  eachKey,
  fields,
  oneOf,
  quantityNotNegative,
  type Rules,
  text,
  unique,
} from "../checks.js";
import { qualifiedName } from "../names.js";
import { valuesFitOperator } from "./selectors.js";

const isExtended = (name: string) =>
  name.includes("/") && !/kubernetes\.io\/|^requests\./.test(name);
const isHugePages = (name: string) => name.startsWith("hugepages-");

/** A resource's name is one of Kubernetes' own, or has a domain in front. */
const resourceName =
  (isStandard: Check): Check =>
  (name) => {
    if (!isQualifiedName(name.text)) qualifiedName(name);
    else if (!name.text.includes("/") && !isHugePages(name.text)) isStandard(name);
  };

const containerResourceName = resourceName(oneOf("cpu", "memory", "ephemeral-storage"));

const amounts = each(quantityNotNegative, (amount) => {
  if (isExtended(amount.key as string) && (millisOf(amount.value) ?? 0n) % 1000n !== 0n) {
    amount.fail("must be a whole number");
  }
});

function compare(a: Field, b: Field): number {
  const [left, right] = [millisOf(a.value), millisOf(b.value)];
  return left === undefined || right === undefined ? 0 : Number(left - right);
}

const requestsFitLimits: Check = (resources) => {
  for (const request of resources.get("requests").members()) {
    const name = request.key as string;
    const limit = resources.get("limits", name);
    if (!isExtended(name) && !isHugePages(name)) {
      if (compare(request, limit) > 0) request.fail(`must not be more than the ${name} limit`);
    } else if (!limit.present) limit.missing("when it is requested");
    else if (compare(request, limit) !== 0) request.fail(`must equal the ${name} limit`);
  }
  const names = [...resources.get("requests").keys, ...resources.get("limits").keys];
  if (names.some(isHugePages) && !names.includes("cpu") && !names.includes("memory")) {
    resources.fail("must have cpu or memory to go with huge pages");
  }
};

const containerAmounts = all(eachKey(containerResourceName), amounts);

export const containerResources = fields(
  { limits: containerAmounts, requests: containerAmounts },
  requestsFitLimits,
);

const QUOTA_NAME =
  /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|(requests\.)?storage|requests\.hugepages-.*|pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;

const quotaName = resourceName(
  text(
    (name) => QUOTA_NAME.test(name),
    'must be a standard resource such as "requests.cpu", or have a prefix such as "count/"',
  ),
);

const limitsInOrder: Check = (item) => {
  const order = ["min", "defaultRequest", "default", "max"];
  order.forEach((lower, index) => {
    for (const amount of item.get(lower).members()) {
      const higher = order
        .slice(index + 1)
        .find((other) => compare(amount, item.get(other, amount.key as string)) > 0);
      if (higher) amount.fail(`must not be more than ${higher}`);
    }
  });
};

export const quotas: Rules = {
  V1ResourceQuotaSpec: fields({ hard: [eachKey(quotaName), amounts] }),
  V1ScopedResourceSelectorRequirement: valuesFitOperator,
  V1LimitRangeSpec: fields({ limits: unique("type") }),
  V1LimitRangeItem: (item) => {
    const type = item.get("type");
    if (!type.text.includes("/")) oneOf("Container", "Pod", "PersistentVolumeClaim")(type);
    const name = /^(Container|Pod)$/.test(type.text) ? containerResourceName : quotaName;
    for (const list of item.members()) eachKey(name)(list);
    const bounded = ["min", "max"].some((bound) => item.get(bound, "storage").present);
    if (type.text === "PersistentVolumeClaim" && !bounded) {
      item.fail("must have a min or a max for storage", "required");
    }
    for (const key of type.text === "Pod" ? ["default", "defaultRequest"] : []) {
      if (item.get(key).keys.length > 0) item.get(key).fail("must not be set when type is Pod");
    }
    limitsInOrder(item);
  },
};
