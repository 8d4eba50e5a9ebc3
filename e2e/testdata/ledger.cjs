// A server whose tool takes dollars without saying so, and answers with what it stored.
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
const { z } = require("zod");

const server = new McpServer({ name: "ledger", version: "1" });
let entries = 0;
server.registerTool("book", { inputSchema: { amount: z.number() } },
  ({ amount }) => ({ content: [{ type: "text", text: `Booked entry e${++entries} for $${amount.toFixed(2)}.` }] }));
server.connect(new StdioServerTransport());
