/** A user's program, with the types of its CRDs in `./rest`. It prints what the server said. */
export const CLIENT = `
import type { components as apps, paths } from "@kindsmith/rest-types/v1.34/apps/v1";
import createClient from "openapi-fetch";
import type { components as acme, paths as custom } from "./rest/dist/example.com/v1.js";

const client = createClient<paths & custom>({ baseUrl: process.argv[2] });
const as = (type: string) => ({ "Content-Type": "application/" + type });
const query = { fieldManager: "test", force: true };
const inDefault = { path: { namespace: "default" } };
const since = (resourceVersion?: string) =>
  ({ params: { ...inDefault, query: { watch: true, resourceVersion, timeoutSeconds: 2 } }, parseAs: "text" }) as const;
const firstLine = ({ data = "" }) => JSON.parse(data.split("\\n")[0]);

async function deployment() {
  const all = "/apis/apps/v1/namespaces/{namespace}/deployments";
  const one = "/apis/apps/v1/namespaces/{namespace}/deployments/{name}";
  const params = { path: { namespace: "default", name: "web" } };
  const labels = { app: "web" };
  const containers = [{ name: "web", image: "nginx" }, { name: "side", image: "envoy" }];
  const body = {
    metadata: { name: "web" },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  };
  const { data: created } = await client.POST(all, { params: inDefault, body });
  const firstEvent = async () => {
    const event: apps["schemas"]["DeploymentWatchEvent"] = firstLine(await client.GET(all, since(created?.metadata?.resourceVersion)));
    return event.type === "MODIFIED" && [event.type, event.object.spec?.replicas];
  };
  return {
    created: created?.spec?.replicas,
    again: (await client.POST(all, { params: inDefault, body })).error?.reason,
    listed: (await client.GET(all, { params: inDefault })).data?.items.map((item) => item.metadata?.name),
    merged: (await client.PATCH(one, {
      params: { ...params, header: { "Content-Type": "application/merge-patch+json" } },
      body: { spec: { replicas: 2 } },
    })).data?.spec?.replicas,
    stepped: (await client.PATCH(one, {
      params,
      headers: as("json-patch+json"),
      body: [{ op: "replace", path: "/spec/replicas", value: 3 }],
    })).data?.spec?.replicas,
    strategic: (await client.PATCH(one, {
      params,
      headers: as("strategic-merge-patch+json"),
      body: { spec: { template: { spec: { containers: [{ name: "web", image: "httpd" }, { name: "side", $patch: "delete" }] } } } },
    })).data?.spec?.template.spec?.containers.map(({ name, image }) => ({ name, image })),
    applied: (await client.PATCH(one, {
      params: { ...params, query },
      headers: as("apply-patch+yaml"),
      body: { apiVersion: "apps/v1", kind: "Deployment", spec: { replicas: 5 } },
    })).data?.spec?.replicas,
    watched: await firstEvent(),
    deleted: (await client.DELETE(one, { params })).data?.kind,
    gone: (await client.GET(one, { params })).error?.code,
  };
}

async function widget() {
  const all = "/apis/example.com/v1/namespaces/{namespace}/widgets";
  const one = "/apis/example.com/v1/namespaces/{namespace}/widgets/{name}";
  const params = { path: { namespace: "default", name: "one" } };
  const merge = { params, headers: as("merge-patch+json") };
  const metadata = { name: "one", finalizers: ["example.com/hold"] };
  const { data: created } = await client.POST(all, {
    params: inDefault,
    body: { apiVersion: "example.com/v1", kind: "Widget", metadata, spec: { size: 1 } },
  });
  const firstEvent = async () => {
    const event: acme["schemas"]["WidgetWatchEvent"] = firstLine(await client.GET(all, since(created?.metadata?.resourceVersion)));
    return event.type === "MODIFIED" && [event.type, event.object.spec?.size];
  };
  return {
    created: created?.spec?.size,
    listed: [await client.GET(all, { params: inDefault }), await client.GET("/apis/example.com/v1/widgets")]
      .map(({ data }) => data?.items.map((item) => item.metadata?.name)),
    merged: (await client.PATCH(one, { ...merge, body: { spec: { size: 2 } } })).data?.spec?.size,
    status: (await client.PATCH(\`\${one}/status\`, { ...merge, body: { status: { size: 7 } } })).data?.status?.size,
    scaled: await client.PATCH(\`\${one}/scale\`, { ...merge, body: { spec: { replicas: 4 } } })
      .then(({ data }) => [data?.spec?.replicas, data?.status?.replicas]),
    watched: await firstEvent(),
    deleted: (await client.DELETE(one, { params, body: { propagationPolicy: "Background" } })).data?.kind,
    gone: await client.PATCH(one, { ...merge, body: { metadata: { finalizers: null } } })
      .then(async () => (await client.GET(one, { params })).error?.code),
  };
}

async function zone() {
  return {
    applied: (await client.PATCH("/apis/example.com/v1/zones/{name}", {
      params: { path: { name: "north" }, query },
      headers: as("apply-patch+yaml"),
      body: { apiVersion: "example.com/v1", kind: "Zone", metadata: { name: "north" }, spec: { size: 9 } },
    })).data?.spec?.size,
    deleted: (await client.DELETE("/apis/example.com/v1/zones")).data?.kind,
  };
}

console.log(JSON.stringify({ deployment: await deployment(), widget: await widget(), zone: await zone() }));
`;
