import { uploadQuery } from '@/lib/agent/workspace/requests';
import { attach } from '@/lib/agent/workspace/upload';
import { readBytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { MAX_MEGABYTES } from '@/lib/uploads/limits';

/** Saves the text of a PDF, workbook or text file in your workspace. */
export const POST = route({ query: uploadQuery }, async ({ runtime, user, query, request }) =>
  attach(runtime.db, user.id, query.name, await readBytes(request, MAX_MEGABYTES)),
);
