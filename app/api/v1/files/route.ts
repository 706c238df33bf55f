import { editFile } from '@/lib/agent/workspace/edit';
import { listFiles } from '@/lib/agent/workspace/files';
import { fileEdit, filesQuery } from '@/lib/agent/workspace/requests';
import { route } from '@/lib/http/route';

/** Lists your workspace. */
export const GET = route({ query: filesQuery }, ({ runtime, user, query }) => listFiles(runtime.db, user.id, query));

/** Saves a text file. */
export const POST = route({ body: fileEdit }, ({ runtime, user, body }) => editFile(runtime.db, user.id, body));
