import type { Field } from "../../field.js";
import { didYouMean } from "../../suggest.js";
import {
  all,
  atMostItems,
  atMostOne,
  between,
  type Check,
  distinct,
  each,
  exactlyOne,
  fields,
  forbidden,
  notEmpty,
  oneOf,
  type Rules,
  required,
  text,
  unique,
} from "../checks.js";
import { templateMetadata } from "../metadata.js";
import { dnsLabel, dnsSubdomain, ip, labels, qualifiedName } from "../names.js";
import { unixId } from "./containers.js";

const containersOf = (spec: Field) => [
  ...spec.get("containers").members(),
  ...spec.get("initContainers").members(),
];

const namesIn = (list: Field) => list.members().map((item) => item.get("name").text);

function checkAmong(name: Field, known: string[], what: string): void {
  if (name.text && !known.includes(name.text)) {
    name.fail(`no ${what} is named ${JSON.stringify(name.text)}${didYouMean(name.text, known)}`);
  }
}

/** Mounts must name a volume of the pod, or one of the claim templates that add to them. */
export function checkMounts(spec: Field, claimTemplates: string[] = []): void {
  const volumes = [...namesIn(spec.get("volumes")), ...claimTemplates];
  for (const container of containersOf(spec)) {
    for (const list of ["volumeMounts", "volumeDevices"]) {
      for (const use of container.get(list).members()) {
        checkAmong(use.get("name"), volumes, "volume");
      }
    }
  }
}

const claimsExist: Check = (spec) => {
  const claims = namesIn(spec.get("resourceClaims"));
  for (const container of containersOf(spec)) {
    for (const claim of container.get("resources", "claims").members()) {
      checkAmong(claim.get("name"), claims, "resource claim");
    }
  }
};

const hostPorts: Check = (spec) => {
  const ports = spec
    .get("containers")
    .members()
    .flatMap((container) => container.get("ports").members());
  distinct(
    ports.map((port) => port.get("hostPort")),
    ({ filled, value, parent }) =>
      filled && `${parent?.get("protocol").text || "TCP"}/${parent?.get("hostIP").text}/${value}`,
    "this host port",
  );
  for (const port of spec.get("hostNetwork").filled ? ports : []) {
    const host = port.get("hostPort");
    if (host.filled && host.value !== port.get("containerPort").value) {
      host.fail("must equal containerPort when hostNetwork is true");
    }
  }
};

const initContainer: Check = (container) => {
  if (container.get("restartPolicy").text === "Always") return;
  for (const key of ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"]) {
    forbidden("in an init container, unless its restartPolicy is Always")(container.get(key));
  }
};

const dns: Check = (spec) => {
  const servers = spec.get("dnsConfig", "nameservers");
  if (spec.get("dnsPolicy").text === "None" && !servers.filled) {
    servers.missing("when dnsPolicy is None");
  }
};

const hostNamespaces: Check = (spec) => {
  atMostOne("hostPID", "shareProcessNamespace")(spec);
  if (spec.get("hostUsers").value !== false) return;
  for (const key of ["hostNetwork", "hostPID", "hostIPC"]) {
    forbidden("when hostUsers is false")(spec.get(key));
  }
};

const trimmedImage = each(
  fields({ image: text((image) => image === image.trim(), "must not start or end with a space") }),
);

/** A StatefulSet's controller sets these two in its pods, whatever the template says. */
const hostNames: Check = (spec) => {
  dnsLabel(spec.get("hostname"));
  dnsLabel(spec.get("subdomain"));
};

/** A Pod, or the template of anything but a StatefulSet, whose claim templates are volumes too. */
export const podTemplate: Check = (template) => {
  checkMounts(template.get("spec"));
  hostNames(template.get("spec"));
};

const sleepsWithinGrace: Check = (spec) => {
  const grace = spec.get("terminationGracePeriodSeconds");
  const limit = grace.present ? Math.max(grace.number, 1) : 30;
  for (const container of containersOf(spec)) {
    for (const hook of container.get("lifecycle").members()) {
      const seconds = hook.get("sleep", "seconds");
      if (seconds.number > limit)
        seconds.fail("must not be more than terminationGracePeriodSeconds");
    }
  }
};

export const pods: Rules = {
  V1Pod: all(
    podTemplate,
    fields({
      spec: [required, fields({ containers: trimmedImage, initContainers: trimmedImage })],
    }),
  ),
  V1PodTemplate: fields({ template: [required, podTemplate] }),
  V1PodTemplateSpec: fields({ metadata: templateMetadata, spec: required }),
  V1PodSpec: fields(
    {
      initContainers: each(initContainer),
      ephemeralContainers: forbidden("on creation"),
      volumes: unique("name"),
      nodeSelector: labels,
      nodeName: dnsSubdomain,
      serviceAccountName: dnsSubdomain,

      priorityClassName: dnsSubdomain,
      runtimeClassName: [notEmpty, dnsSubdomain],
      preemptionPolicy: notEmpty,
      activeDeadlineSeconds: between(1, 2 ** 31 - 1),
      schedulingGates: unique("name"),
      resourceClaims: unique("name"),
      topologySpreadConstraints: (list) =>
        distinct(
          list.members(),
          (item) => `${item.get("topologyKey").text} ${item.get("whenUnsatisfiable").text}`,
          "this pair of topologyKey and whenUnsatisfiable",
        ),
    },
    (spec) => distinct(containersOf(spec).map((container) => container.get("name"))),
    (spec) => spec.get("serviceAccountName").filled || dnsSubdomain(spec.get("serviceAccount")),
    claimsExist,
    hostPorts,
    hostNamespaces,
    dns,
    sleepsWithinGrace,
  ),
  V1PodSecurityContext: fields({
    runAsUser: unixId,
    runAsGroup: unixId,
    fsGroup: unixId,
    supplementalGroups: each(unixId),
    fsGroupChangePolicy: notEmpty,
    sysctls: unique("name"),
  }),
  V1Sysctl: fields({
    name: text(
      (name) => name.split(/[./]/).every((part) => /^[a-z\d]([-_a-z\d]*[a-z\d])?$/.test(part)),
      'must be a sysctl such as "net.core.somaxconn"',
    ),
  }),
  V1PodDNSConfig: fields({
    nameservers: [atMostItems(3), each(ip)],
    searches: [
      atMostItems(32),
      each(
        notEmpty,
        text((domain) => /^[-_.a-z\d]+$/.test(domain), "must be a domain name"),
      ),
    ],
    options: each(fields({ name: required })),
  }),
  V1HostAlias: fields({ ip, hostnames: each(notEmpty, dnsSubdomain) }),
  V1PodOS: fields({ name: oneOf("linux", "windows") }),
  V1PodReadinessGate: fields({ conditionType: qualifiedName }),
  V1PodSchedulingGate: fields({ name: qualifiedName }),
  V1PodResourceClaim: all(fields({ name: dnsLabel }), (claim) => {
    // Until 1.31 the reference stood in a field of its own.
    const reference = claim.get("source").present ? claim.get("source") : claim;
    exactlyOne("resourceClaimName", "resourceClaimTemplateName")(reference);
  }),
};
