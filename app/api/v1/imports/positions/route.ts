import { positionOptions } from '@/lib/finance/imports/options';
import { importPositions } from '@/lib/finance/imports/position-imports';
import { readBytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { MAX_MEGABYTES } from '@/lib/uploads/limits';

/** Imports positions from a file. */
export const POST = route({ query: positionOptions }, async ({ query, user, request, runtime }) =>
  importPositions(runtime.db, user.id, await readBytes(request, MAX_MEGABYTES), query),
);
