import { serversFile } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

/** Lists the MCP servers and their tools. */
export const GET = route({ role: 'admin' }, ({ runtime }) => runtime.mcp.list());

/** Adds MCP servers, or changes those that are stored. */
export const POST = route({ body: serversFile, role: 'admin' }, ({ runtime, user, body }) =>
  runtime.mcp.save(body.mcpServers, user.id, body.replace),
);
