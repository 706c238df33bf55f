import { z } from 'zod';
import { serverName } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

/** Asks an MCP server for its tools again. */
export const POST = route({ params: z.object({ name: serverName }), role: 'admin' }, ({ runtime, params }) =>
  runtime.mcp.check([params.name]),
);
