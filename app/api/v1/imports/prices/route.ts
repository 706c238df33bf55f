import { importOptions } from '@/lib/finance/imports/options';
import { readBytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { newestFirst } from '@/lib/paging';
import { MAX_MEGABYTES } from '@/lib/uploads/limits';

/** Lists your imports of prices. */
export const GET = route({ query: newestFirst }, ({ query, user, runtime }) =>
  runtime.finance.imports.list(user.id, query),
);

/** Imports a symbol's daily prices from a file. */
export const POST = route({ query: importOptions }, async ({ query, user, request, runtime }) =>
  runtime.finance.imports.add(user.id, await readBytes(request, MAX_MEGABYTES), query),
);
