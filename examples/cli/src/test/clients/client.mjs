// Drives a server with the official TypeScript client, and prints what it saw as JSON.
// Usage: node client.mjs auto|legacy URL COMMAND...
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import process from "node:process";

const [mode, url, command, ...args] = process.argv.slice(2);
const client = new Client(
  { name: "test", version: "1" },
  { capabilities: { elicitation: {} }, versionNegotiation: { mode: mode === "auto" ? "auto" : "legacy" } },
);
/** @type {string[]} */
const questions = [];
client.setRequestHandler("elicitation/create", ({ params }) =>
  questions.push(params.message) === 1 ? { action: "decline" } : { action: "accept", content: { approve: true } },
);
const env = /** @type {Record<string, string>} */ (process.env);
await client.connect(new StdioClientTransport({ command, args, env }));

/**
 * @param {string} name
 * @param {Record<string, unknown>} input
 */
const call = (name, input) => client.callTool({ name, arguments: input });

const tools = (await client.listTools()).tools.map((tool) => tool.name);
const opened = await call("open", { url });
const image = await call("observe", { image: true });

const stop = new globalThis.AbortController();
const steps = [
  { tool: "wait", text: "Never" },
  { tool: "click", mark: 2 },
];
const cancelled = await client
  .callTool({ name: "steps", arguments: { steps } }, { signal: stop.signal, onprogress: () => stop.abort() })
  .then(
    () => false,
    () => stop.signal.aborted,
  );

const declined = await call("click", { mark: 2 });
const approved = await call("click", { mark: 2 });
const version = client.getNegotiatedProtocolVersion();
await client.close();
process.stdout.write(JSON.stringify({ version, tools, opened, image, cancelled, declined, approved, questions }));
