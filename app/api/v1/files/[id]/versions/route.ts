import { listVersions } from '@/lib/agent/workspace/files';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Lists a file's versions. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  listVersions(runtime.db, user.id, params.id),
);
