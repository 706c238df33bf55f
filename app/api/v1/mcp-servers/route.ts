import { serversFile } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the MCP servers and their tools.', role: 'admin' }, ({ runtime }) =>
  runtime.mcp.list(),
);

export const POST = route(
  { summary: 'Adds MCP servers, or changes those that are stored.', body: serversFile, role: 'admin' },
  ({ runtime, user, body }) => runtime.mcp.save(body.mcpServers, user.id, body.replace),
);
