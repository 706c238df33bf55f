import { newestFirst } from '@/lib/base/paging';
import { importOptions } from '@/lib/finance/imports/options';
import { bytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { MAX_MEGABYTES } from '@/lib/tables/limits';

export const GET = route({ summary: 'Lists your imports of prices.', query: newestFirst }, ({ query, user, runtime }) =>
  runtime.finance.imports.list(user.id, query),
);

export const POST = route(
  {
    summary: "Imports a symbol's daily prices from a file.",
    query: importOptions,
    body: bytes,
    megabytes: MAX_MEGABYTES,
  },
  ({ query, user, body, runtime }) => runtime.finance.imports.add(user.id, body, query),
);
