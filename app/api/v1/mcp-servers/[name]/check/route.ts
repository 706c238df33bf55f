import { z } from 'zod';
import { serverName } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Asks an MCP server for its tools again.', params: z.object({ name: serverName }), role: 'admin' },
  ({ runtime, params }) => runtime.mcp.check([params.name]),
);
