import { serveMcp } from '@/lib/channels/mcp/server';
import { route } from '@/lib/http/route';

const mcp = route({ scope: 'read' }, ({ runtime, user, request }) => serveMcp(runtime, user, request));

export { mcp as GET, mcp as POST };
