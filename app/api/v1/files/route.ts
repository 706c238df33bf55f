import { listFiles } from '@/lib/agent/workspace/files';
import { filesQuery } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

export const GET = route({ query: filesQuery }, ({ runtime, user, query }) => listFiles(runtime.db, user.id, query));
