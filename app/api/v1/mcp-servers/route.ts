import { serversFile } from '@/lib/agent/mcp/config';
import { route } from '@/lib/http/route';

export const GET = route({ role: 'admin' }, ({ runtime }) => runtime.mcp.list());

export const POST = route({ body: serversFile, role: 'admin' }, ({ runtime, user, body }) =>
  runtime.mcp.save(body.mcpServers, user.id),
);
