import { z } from 'zod';
import { factId } from '@/lib/agent/memory/fact';
import { pageLimit } from '@/lib/base/paging';
import { route } from '@/lib/http/route';

const query = z.object({ limit: pageLimit, cursor: factId.optional() });

export const GET = route({ summary: 'Lists your archived facts.', query }, ({ query, user, runtime }) =>
  runtime.memory.archive(user.id, query),
);
