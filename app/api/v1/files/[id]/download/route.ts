import { findFile } from '@/lib/agent/workspace/files';
import { versionQuery } from '@/lib/agent/workspace/requests';
import { download } from '@/lib/http/download';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Downloads a file.', params: idParams, query: versionQuery },
  async ({ runtime, user, params, query }) => download(await findFile(runtime.db, user.id, params.id, query.version)),
);
