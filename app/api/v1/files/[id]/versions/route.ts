import { listVersions } from '@/lib/agent/workspace/files';
import { idParams, route } from '@/lib/http/route';

export const GET = route({ summary: "Lists a file's versions.", params: idParams }, ({ runtime, user, params }) =>
  listVersions(runtime.db, user.id, params.id),
);
