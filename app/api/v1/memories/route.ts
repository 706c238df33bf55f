import { z } from 'zod';
import { factIds, factText } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

/** Lists your memory. */
export const GET = route({}, ({ user, runtime }) => runtime.memory.list(user.id));

const body = z.strictObject({ text: factText, replaces: factIds.optional() });

/** Adds, corrects or merges facts. */
export const POST = route({ body }, ({ body, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'save', ...body }),
);
