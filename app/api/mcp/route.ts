import { serveMcp } from '@/lib/channels/mcp/server';
import { route } from '@/lib/http/route';

const mcp = route({}, ({ runtime, user, request }) => serveMcp(runtime, user.id, request));

export { mcp as GET, mcp as POST };
