// Plain CommonJS, so that a consumer project outside the repository can load it too.

/**
 * Runs a program under `setMocks`, and returns each request that the engine would have got, with
 * `inputs` as JSON. The mock provider returns the inputs, a name if they have none, and `state`.
 */
exports.record = async function record(pulumi, program, state = {}) {
  const newResource = ({ name, inputs, id }) => ({
    id: id || `${name}-id`,
    state: { ...inputs, metadata: { name, ...inputs.metadata }, ...state },
  });
  await pulumi.runtime.setMocks({ newResource, call: () => ({}) }, "project", "stack", false);

  // Mocks are not shown aliases, secret outputs or the version, so listen one step earlier.
  const monitor = pulumi.runtime.getMonitor();
  const requests = [];
  for (const method of ["registerResource", "readResource"]) {
    const original = monitor[method].bind(monitor);
    monitor[method] = (request, callback) => {
      const { object, properties, ...rest } = request.toObject();
      const struct = object ? request.getObject() : request.getProperties();
      const inputs = struct?.toJavaScript();
      if (rest.type !== "pulumi:pulumi:Stack") requests.push({ method, ...rest, inputs });
      return original(request, callback);
    };
  }
  await program();
  await pulumi.runtime.waitForRPCs();
  return requests;
};

const SIGNATURE = "4dabf18193072939515e22adb298388d";

/** Whether a recorded input is marked as a secret. */
exports.isSecret = (input) => input?.[SIGNATURE] === "1b47061264138c4ac30d75fd1eb44270";

/** Recorded inputs as the provider sends them to the cluster. */
exports.revealed = (inputs) =>
  JSON.parse(JSON.stringify(inputs), (_, value) => (exports.isSecret(value) ? value.value : value));

/** The value of an output. */
exports.resolved = (output) => new Promise((resolve) => output.apply(resolve));
