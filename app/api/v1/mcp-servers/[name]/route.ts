import { z } from 'zod';
import { serverName } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

/** Removes an MCP server. */
export const DELETE = route({ params: z.object({ name: serverName }), role: 'admin' }, ({ runtime, user, params }) =>
  runtime.mcp.remove(params.name, user.id),
);
