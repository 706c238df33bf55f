import { attachment } from '@/lib/agent/workspace/attachment';
import { findFile } from '@/lib/agent/workspace/files';
import { fileId, versionQuery } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

/** Downloads a file. */
export const GET = route({ params: fileId, query: versionQuery }, async ({ runtime, user, params, query }) =>
  attachment(await findFile(runtime.db, user.id, params.id, query.version)),
);
