// Dynamic resource allocation, in every version since 1.31. Later minors raised some of the limits.

import { findAll, has, isFilled, keysAt, membersAt, namesAt, textAt } from "../../members.js";
import {
  absent,
  atLeastOne,
  atMostBytes,
  atMostItems,
  checkAmong,
  each,
  eachKey,
  exactlyOne,
  forbidden,
  forbidFilled,
  jsonObject,
  must,
  mustBe,
  needs,
  notEmpty,
  notNegative,
  positive,
  since,
  someKeys,
  unique,
  uniqueNames,
  upTo,
  when,
} from "../checks.js";
import { claimTemplate } from "../metadata.js";
import {
  csiDriver,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  objectName,
  qualifiedName,
  semanticVersion,
} from "../names.js";
import { apply, type Check, type ClassCheck, type Rules, required } from "../rule.js";
import { attributeName, poolName } from "./device-names.js";
import { isExtended } from "./resources.js";
import { anyToleration, taint } from "./scheduling.js";

const attributeKeys = eachKey(attributeName(false));
const sharedAttribute = [notEmpty, attributeName(true)];
const shortList = atMostItems(32);
const labelled = { name: dnsLabel };

const devicesWanted = [
  {
    deviceClassName: needs(dnsSubdomain),
    selectors: shortList,
    tolerations: atMostItems(16),
    count: notNegative,
  },
  when("allocationMode", "All", { count: forbidden("when allocationMode is All") }),
];

const request: ClassCheck = (field, info) => {
  apply(field, { name: dnsLabel, firstAvailable: [atMostItems(8), uniqueNames] });
  // Up to v1beta1, what is now under `exactly` stood in the request itself.
  if (info.fields.has("exactly")) exactlyOne("exactly", "firstAvailable")(field);
  else if (!isFilled(field, "firstAvailable")) apply(field, devicesWanted);
  else
    forbidFilled(
      field,
      "deviceClassName selectors allocationMode count",
      "together with firstAvailable",
    );
};

const requestsExist: Check = (claim) => {
  const names = membersAt(claim, "requests").flatMap((item) => {
    const name = textAt(item, "name");
    return [name, ...namesAt(item, "firstAvailable").map((inner) => `${name}/${inner}`)];
  });
  const users = each({
    requests: [unique(), each(notEmpty), (list) => checkAmong(list.members(), names, "request")],
  });
  apply(claim, { constraints: users, config: users });
};

const NODES = ["nodeName", "nodeSelector", "allNodes"];

const onNodes = { nodeName: dnsSubdomain, nodeSelector: { nodeSelectorTerms: atMostItems(1) } };

const conditions = needs(upTo(4, qualifiedName));

/** The devices of a slice, whose details v1beta1 keeps under `basic`. */
const sliceDevices: Check = (spec) => {
  for (const item of membersAt(spec, "devices")) {
    const device = has(item, "basic") ? item.get("basic") : item;
    apply(device, onNodes);
    if (isFilled(spec, "perDeviceNodeSelection")) exactlyOne(...NODES)(device);
    else forbidFilled(device, NODES.join(" "), "without perDeviceNodeSelection");
    apply(device, { attributes: attributeKeys, capacity: attributeKeys });
    if (keysAt(device, "attributes").length + keysAt(device, "capacity").length > 32) {
      must(device, "have at most 32 attributes and capacities");
    }
    if (!isFilled(device, "allowMultipleAllocations")) {
      apply(device, {
        capacity: each({ requestPolicy: absent("without allowMultipleAllocations") }),
      });
    }
    if (isFilled(device, "bindingConditions") || isFilled(device, "bindingFailureConditions")) {
      apply(device, { bindingConditions: conditions, bindingFailureConditions: conditions });
    }
    // From 1.35 on, the counters are in another slice of the pool.
    if (spec.report.minor < 35) {
      checkAmong(
        findAll(device, "consumesCounters", "counterSet"),
        namesAt(spec, "sharedCounters"),
        "counter set",
      );
    }
  }
};

const opaque = { opaque: required };

export const devices: Rules = {
  DeviceClassSpec: {
    selectors: shortList,
    config: shortList,
    extendedResourceName: [qualifiedName, mustBe('a name such as "example.com/gpu"', isExtended)],
  },
  DeviceSelector: { cel: required },
  CELDeviceSelector: { expression: since(32, atMostBytes(10 * 1024)) },
  DeviceClassConfiguration: opaque,
  DeviceClaimConfiguration: opaque,
  OpaqueDeviceConfiguration: { driver: csiDriver, parameters: jsonObject },
  ResourceClaimTemplateSpec: claimTemplate,
  DeviceClaim: [
    { requests: [shortList, uniqueNames], constraints: shortList, config: shortList },
    requestsExist,
  ],
  DeviceRequest: request,
  ExactDeviceRequest: devicesWanted,
  DeviceSubRequest: [labelled, devicesWanted],
  DeviceConstraint: [
    { matchAttribute: sharedAttribute, distinctAttribute: sharedAttribute },
    atLeastOne("matchAttribute", "distinctAttribute"),
  ],
  DeviceToleration: [anyToleration, { value: labelValue }],
  DeviceTaint: taint,
  DeviceTaintSelector: {
    deviceClassName: objectName,
    driver: csiDriver,
    pool: poolName,
    device: dnsLabel,
  },
  ResourceSliceSpec: [
    { driver: csiDriver, devices: [atMostItems(128), uniqueNames], sharedCounters: uniqueNames },
    exactlyOne(...NODES, "perDeviceNodeSelection"),
    onNodes,
    sliceDevices,
  ],
  ResourcePool: { name: poolName, generation: notNegative, resourceSliceCount: needs(positive) },
  Device: labelled,
  CounterSet: { name: dnsLabel, counters: [someKeys, eachKey(dnsLabel)] },
  DeviceAttribute: [
    { string: atMostBytes(64), version: [semanticVersion, atMostBytes(64)] },
    (attribute) => attribute.keys.length === 1 || must(attribute, "have exactly one value"),
  ],
};
