import { z } from 'zod';
import { serverName } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Removes an MCP server.', params: z.object({ name: serverName }), role: 'admin' },
  ({ runtime, user, params }) => runtime.mcp.remove(params.name, user.id),
);
