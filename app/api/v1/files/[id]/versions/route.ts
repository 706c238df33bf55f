import { listVersions } from '@/lib/agent/workspace/files';
import { fileId } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

/** Lists a file's versions. */
export const GET = route({ params: fileId }, ({ runtime, user, params }) =>
  listVersions(runtime.db, user.id, params.id),
);
