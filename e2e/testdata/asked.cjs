// Sends a charge to the books twice through an official TypeScript client, whose user picks the
// choice in dollars. Prints the questions and the two answers as JSON.
// Arguments: "stateful" or "stateless", then the server's command.
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

async function main(era, command, ...args) {
  const options = { capabilities: { elicitation: { form: {} } } };
  if (era === "stateless") options.versionNegotiation = { mode: { pin: "2026-07-28" } };
  const client = new Client({ name: "e2e", version: "1" }, options);
  const seen = { questions: [], answers: [] };
  client.setRequestHandler("elicitation/create", async ({ params }) => {
    seen.questions.push(params.message);
    const [[key, field]] = Object.entries(params.requestedSchema.properties);
    return { action: "accept", content: { [key]: field.enum.find((choice) => choice.includes("dollars")) } };
  });
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  await client.callTool({ name: "pay__get_charge", arguments: { id: "ch_1" } });
  for (let i = 0; i < 2; i++) {
    const { content } = await client.callTool({ name: "books__accrue", arguments: { amount: 4599 } });
    seen.answers.push(content[0].text);
  }
  console.log(JSON.stringify(seen));
  await client.close();
}

main(...process.argv.slice(2));
