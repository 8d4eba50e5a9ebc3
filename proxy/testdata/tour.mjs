// Takes server-everything through all its features with an official TypeScript client, and prints
// what it saw as JSON. Usage: node tour.mjs NODE_MODULES v1|v2|v2-stateless TOUR PREFIX COMMAND [ARG...]
import { createRequire } from "node:module";

const [modules, kind, tour, prefix, command, ...args] = process.argv.slice(2);
const require = createRequire(modules + "/");
const stateless = kind === "v2-stateless";
const options = { capabilities: { roots: { listChanged: true }, sampling: {}, elicitation: { form: {} } } };
if (stateless) options.versionNegotiation = { mode: { pin: "2026-07-28" } };

const v1 = kind === "v1" && require("@modelcontextprotocol/sdk/types.js");
const { Client } = require(v1 ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
const { StdioClientTransport } = require(v1 ? "@modelcontextprotocol/sdk/client/stdio.js" : "@modelcontextprotocol/client/stdio");
const client = new Client({ name: "tour", version: "1" }, options);
const seen = {};

function answer(method, schema, result) {
  client.setRequestHandler(v1 ? v1[schema] : method, async ({ params }) => {
    if (method !== "roots/list") seen[method] = { ...params, _meta: undefined };
    return result;
  });
}
answer("roots/list", "ListRootsRequestSchema", { roots: [{ uri: "file:///work", name: "work" }] });
answer("sampling/createMessage", "CreateMessageRequestSchema", { role: "assistant", model: "m", content: { type: "text", text: "hi" } });
answer("elicitation/create", "ElicitRequestSchema", { action: "decline" });

const next = (method, schema) =>
  new Promise((resolve) => client.setNotificationHandler(v1 ? v1[schema] : method, ({ params }) => resolve(params)));

// What differs between the eras by design, or between two runs, is left out.
const plain = ({ _meta, resultType, ttlMs, cacheScope, ...rest }) =>
  JSON.parse(JSON.stringify(rest).replace(/\d+:\d\d:\d\d(\s[AP]M)?/g, "TIME"));
const own = (entries) =>
  entries.filter((e) => e.name.startsWith(prefix)).map((e) => ({ ...e, name: e.name.slice(prefix.length) }));

async function call(name, input = {}, more) {
  const params = { name: prefix + name, arguments: input };
  return plain(await (v1 ? client.callTool(params, undefined, more) : client.callTool(params, more)));
}

async function everything() {
  // Outside observe mode an outputSchema also allows the note, and the new era has no execution.
  seen.tools = own((await client.listTools()).tools).map(({ execution, ...tool }) => tool);
  // On a busy machine the server is late for the handshake, and its instructions follow a description.
  seen.tools[0].description = seen.tools[0].description.split("\n\nInstructions for all tools")[0];
  for (const tool of seen.tools) delete tool.outputSchema?.properties._bulla;
  const calls = {
    echo: { message: "héllo <&> \u2028" },
    "get-sum": { a: 0.1, b: 0.2 },
    "get-tiny-image": {},
    "get-annotated-message": { messageType: "error", includeImage: true },
    "get-resource-links": { count: 3 },
    "get-resource-reference": { resourceType: "Text", resourceId: 2 },
    "get-structured-content": { location: "Chicago" },
    "get-roots-list": {},
    "trigger-sampling-request": { prompt: "Say hi" },
    "trigger-elicitation-request": {},
  };
  for (const [name, input] of Object.entries(calls)) seen[name] = await call(name, input);
  seen.invalid = await call("get-sum", { a: 1 });

  // The client can lose the last step to the result, with or without a proxy.
  const steps = [];
  seen.long = await call("trigger-long-running-operation", { duration: 0.4, steps: 2 }, { onprogress: (p) => steps.push(p) });
  seen.progress = steps[0];

  seen.prompts = own((await client.listPrompts()).prompts);
  seen.prompt = plain(await client.getPrompt({ name: prefix + "args-prompt", arguments: { city: "Oslo" } }));
  seen.badPrompt = await client.getPrompt({ name: prefix + "args-prompt" }).catch((e) => e.code);
  const complete = async (ref, name, value) => plain(await client.complete({ ref, argument: { name, value } }));
  seen.completion = await complete({ type: "ref/prompt", name: prefix + "completable-prompt" }, "department", "E");

  seen.resources = (await client.listResources()).resources;
  seen.templates = (await client.listResourceTemplates()).resourceTemplates;
  seen.templateCompletion = await complete({ type: "ref/resource", uri: seen.templates[0].uriTemplate }, "resourceId", "1");
  const uri = seen.resources[0].uri;
  seen.listed = plain(await client.readResource({ uri }));
  seen.templated = plain(await client.readResource({ uri: "demo://resource/dynamic/text/7" }));

  const changed = next("notifications/resources/list_changed", "ResourceListChangedNotificationSchema");
  const updated = next("notifications/resources/updated", "ResourceUpdatedNotificationSchema");
  if (stateless) {
    await client.listen({ resourcesListChanged: true, resourceSubscriptions: [uri] });
  } else {
    await client.setLoggingLevel("info");
    const logged = next("notifications/message", "LoggingMessageNotificationSchema");
    await client.subscribeResource({ uri });
    await logged;
  }
  await call("toggle-subscriber-updates");
  seen.updated = (await updated).uri;
  await call("toggle-subscriber-updates");
  const link = (await call("gzip-file-as-resource", { name: "a.gz", data: "data:text/plain,hello" })).content[0];
  await changed;
  seen.linked = plain(await client.readResource({ uri: link.uri }));
}

async function confirm() {
  await client.listTools();
  seen.confirm = (await call("confirm")).content[0].text;
}

await client.connect(new StdioClientTransport({ command, args, env: process.env, stderr: "inherit" }));
await { everything, confirm }[tour]();
console.log(JSON.stringify(seen, null, 1));
await client.close();
