import type { Field } from "../../field.js";
import { isCidr, isDnsSubdomain, isIp } from "../../syntax.js";
import {
  absent,
  all,
  atMostItems,
  between,
  type Check,
  distinct,
  each,
  fields,
  forbidden,
  notEmpty,
  type Rules,
  required,
  text,
  unique,
  unlessZero,
} from "../checks.js";
import {
  dnsLabel,
  dnsSubdomain,
  ip,
  labels,
  portNumber,
  portNumberOrName,
  qualifiedName,
} from "../names.js";

const namedWhenSeveral: Check = (list) => {
  const ports = list.members();
  for (const port of ports.length > 1 ? ports : []) {
    if (!port.get("name").filled) port.get("name").missing("when there are several ports");
  }
};

const distinctPorts =
  (key: string): Check =>
  (list) =>
    distinct(
      list.members().map((port) => port.get(key)),
      ({ filled, value, parent }) => filled && `${value}/${parent?.get("protocol").text || "TCP"}`,
    );

/** An address that another machine can be reached at. */
const reachableIp = all(
  ip,
  text(
    (address) =>
      !isIp(address) || !/^(0\.0\.0\.0$|127\.|169\.254\.|224\.0\.0\.|::1?$)/.test(address),
    "must not be an unspecified, loopback or link-local address",
  ),
);

const clusterIp = text(
  (value) => value === "None" || isIp(value),
  'must be an IP address or "None"',
);

function checkByType(spec: Field): void {
  const type = spec.get("type").text || "ClusterIP";
  const when = `when type is ${type}`;
  const headless = spec.get("clusterIP").text === "None";
  if (type === "ExternalName") {
    const name = spec.get("externalName");
    if (!name.filled) name.missing(when);
    else if (!isDnsSubdomain(name.text.replace(/\.$/, ""))) dnsSubdomain(name);
    for (const key of ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]) {
      forbidden(when)(spec.get(key));
    }
  } else if (!headless && !spec.get("ports").filled) {
    spec.get("ports").missing('unless clusterIP is "None"');
  }
  if (type === "ClusterIP") {
    for (const port of spec.get("ports").members()) forbidden(when)(port.get("nodePort"));
  }
  if (type === "NodePort" || type === "LoadBalancer") {
    if (headless) spec.get("clusterIP").fail(`must not be "None" ${when}`);
  } else if (type === "ExternalName" || (type === "ClusterIP" && !spec.get("externalIPs").filled)) {
    forbidden(when)(spec.get("externalTrafficPolicy"));
  }
  if (/^(ClusterIP|NodePort|ExternalName)$/.test(type)) {
    forbidden(when)(spec.get("loadBalancerSourceRanges"));
    absent(when)(spec.get("loadBalancerClass"));
    absent(when)(spec.get("allocateLoadBalancerNodePorts"));
  }
  if (type !== "LoadBalancer" || spec.get("externalTrafficPolicy").text !== "Local") {
    const reason = "unless type is LoadBalancer and externalTrafficPolicy is Local";
    forbidden(reason)(spec.get("healthCheckNodePort"));
  }
}

const firstClusterIp: Check = (spec) => {
  const [first] = spec.get("clusterIPs").members();
  if (first && first.text !== spec.get("clusterIP").text) first.fail("must equal clusterIP");
};

const affinityTimeout: Check = (spec) => {
  if (spec.get("sessionAffinity").text !== "ClientIP") return;
  between(1, 86400)(spec.get("sessionAffinityConfig", "clientIP", "timeoutSeconds"));
};

// The allocator refuses it, and not the validation, so a dry run lets it pass.
const nodePort: Check = (port) =>
  (port.number < 0 || port.number > 65535) && port.warn("must be in the cluster's node port range");

const port = fields({
  name: dnsLabel,
  port: [required, unlessZero(portNumber)],
  appProtocol: qualifiedName,
});

export const services: Rules = {
  V1Service: fields({ spec: required }),
  V1ServiceSpec: fields(
    {
      ports: [namedWhenSeveral, unique("name"), distinctPorts("port"), distinctPorts("nodePort")],
      selector: labels,
      clusterIP: clusterIp,
      clusterIPs: [atMostItems(2), each(clusterIp)],
      externalIPs: each(reachableIp),
      ipFamilies: unique(),
      ipFamilyPolicy: notEmpty,
      internalTrafficPolicy: notEmpty,
      loadBalancerClass: qualifiedName,
      loadBalancerSourceRanges: each(
        notEmpty,
        text((range) => isCidr(range.trim()), 'must be a CIDR range such as "10.0.0.0/8"'),
      ),
      healthCheckNodePort: unlessZero(portNumber),
    },
    checkByType,
    firstClusterIp,
    affinityTimeout,
  ),
  V1ServicePort: fields({ targetPort: unlessZero(portNumberOrName), nodePort }, port),
  V1EndpointSubset: fields({ ports: namedWhenSeveral }, (subset) => {
    if (!subset.get("addresses").filled && !subset.get("notReadyAddresses").filled) {
      subset.fail("must have addresses or notReadyAddresses", "required");
    }
  }),
  V1EndpointAddress: fields({
    ip: reachableIp,
    hostname: dnsLabel,
    nodeName: [notEmpty, dnsSubdomain],
  }),
  CoreV1EndpointPort: port,
  V1EndpointSlice: fields({ ports: unique("name") }, (slice) => {
    if (!/^IPv[46]$/.test(slice.get("addressType").text)) return;
    each(fields({ addresses: each(reachableIp) }))(slice.get("endpoints"));
  }),
  V1Endpoint: fields({ hostname: [notEmpty, dnsLabel], nodeName: [notEmpty, dnsSubdomain] }),
  DiscoveryV1EndpointPort: fields({
    name: dnsLabel,
    protocol: notEmpty,
    appProtocol: qualifiedName,
  }),
};
