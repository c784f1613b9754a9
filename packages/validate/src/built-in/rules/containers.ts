import {
  absent,
  all,
  atMostOne,
  between,
  type Check,
  each,
  exactlyOne,
  fields,
  forbidden,
  notEmpty,
  notNegative,
  oneOf,
  positive,
  type Rules,
  required,
  text,
  unique,
  unlessZero,
} from "../checks.js";
import { dnsLabel, portName, portNumber, portNumberOrName, relativePath } from "../names.js";
import { containerResources } from "./resources.js";

export const unixId = between(0, 2 ** 31 - 1);

const succeedsOnce = fields({
  successThreshold: (count) => count.number > 1 && count.fail("must be 1 for this kind of probe"),
});

const privilegedMounts: Check = (container) => {
  if (container.get("securityContext", "privileged").filled) return;
  for (const mount of container.get("volumeMounts").members()) {
    const propagation = mount.get("mountPropagation");
    if (propagation.text === "Bidirectional") {
      propagation.fail("may be Bidirectional only in a privileged container");
    }
  }
};

const profile: Check = (field) => {
  const local = field.get("localhostProfile");
  const type = field.get("type").text;
  if (type === "Localhost" && !local.present) local.missing("when type is Localhost");
  if (type && type !== "Localhost") absent("unless type is Localhost")(local);
};

export const containers: Rules = {
  V1Container: fields(
    {
      name: dnsLabel,
      image: required,
      ports: unique("name"),
      resources: containerResources,
      volumeMounts: unique("mountPath"),
      volumeDevices: [unique("name"), unique("devicePath")],
      livenessProbe: succeedsOnce,
      startupProbe: succeedsOnce,
      readinessProbe: fields({ terminationGracePeriodSeconds: absent("in a readiness probe") }),
      restartPolicy: [notEmpty, oneOf("Always", "Never", "OnFailure")],
      resizePolicy: unique("resourceName"),
    },
    privilegedMounts,
  ),
  V1ContainerPort: fields({
    name: portName,
    containerPort: [required, unlessZero(portNumber)],
    hostPort: unlessZero(portNumber),
  }),
  V1ContainerResizePolicy: fields({
    resourceName: oneOf("cpu", "memory"),
    restartPolicy: oneOf("NotRequired", "RestartContainer"),
  }),
  V1VolumeMount: fields(
    { subPath: relativePath, subPathExpr: relativePath, mountPropagation: notEmpty },
    atMostOne("subPath", "subPathExpr"),
  ),
  V1Probe: fields(
    {
      initialDelaySeconds: notNegative,
      timeoutSeconds: notNegative,
      periodSeconds: notNegative,
      successThreshold: notNegative,
      failureThreshold: notNegative,
      terminationGracePeriodSeconds: positive,
    },
    exactlyOne("exec", "httpGet", "tcpSocket", "grpc"),
  ),
  V1LifecycleHandler: exactlyOne("exec", "httpGet", "tcpSocket", "sleep"),
  V1SleepAction: fields({ seconds: notNegative }),
  V1ExecAction: fields({ command: required }),
  V1HTTPGetAction: fields({ port: unlessZero(portNumberOrName) }),
  V1HTTPHeader: fields({
    name: text((name) => /^[-a-z\d]+$/i.test(name), 'must be letters, digits or "-"'),
  }),
  V1TCPSocketAction: fields({ port: unlessZero(portNumberOrName) }),
  V1GRPCAction: fields({ port: [required, unlessZero(portNumber)] }),
  V1SecurityContext: fields(
    { runAsUser: unixId, runAsGroup: unixId, procMount: notEmpty },
    (context) => {
      if (context.get("allowPrivilegeEscalation").value !== false) return;
      const reason = "when allowPrivilegeEscalation is false";
      forbidden(reason)(context.get("privileged"));
      each((added) => added.text === "CAP_SYS_ADMIN" && forbidden(reason)(added))(
        context.get("capabilities", "add"),
      );
    },
  ),
  V1SeccompProfile: all(profile, fields({ localhostProfile: relativePath })),
  V1AppArmorProfile: all(profile, fields({ localhostProfile: notEmpty })),
};
