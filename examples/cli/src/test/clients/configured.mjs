// Starts the server of an MCP configuration with the official client, logs in, and prints the replies.
// Usage: node configured.mjs CONFIGURATION ENV..., where ENV is a command that works like env.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";

const PASSWORD = "Qv7kX2mZ9wTn";
const site = createServer(async (request, response) => {
  const sent = await text(request);
  response.setHeader("Content-Type", "text/html");
  response.end(
    sent === `p=${PASSWORD}`
      ? `Signed in with ${sent}`
      : "<form method=post><label>Password <input name=p type=password></label><button>Sign in</button></form>",
  );
}).listen(0, "127.0.0.1");
await once(site, "listening");
const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;

const [file, command, ...prefix] = process.argv.slice(2);
/** @type {{ command: string, args: string[], env?: Record<string, string> }} */
const server = JSON.parse(readFileSync(file, "utf8")).mcpServers.diwall;
const variables = Object.entries(server.env ?? {}).map(([name, value]) => `${name}=${value}`);
const args = [...prefix, ...variables, server.command, ...server.args];
const put = args.flatMap((word) => (word === "mcp" ? ["vault", "put", url, "password"] : word));
execFileSync(command, put, { input: PASSWORD });

const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));
const steps = [
  { tool: "fill_secret", mark: 1, name: "password" },
  { tool: "click", mark: 2 },
];
const replies = [
  await client.callTool({ name: "open", arguments: { url } }),
  await client.callTool({ name: "steps", arguments: { steps } }),
];
await client.close();
site.close();
process.stdout.write(JSON.stringify(replies));
