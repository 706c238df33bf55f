import { z } from 'zod';
import { factIds, factText } from '@/lib/agent/memory/fact';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists your memory.' }, ({ user, runtime }) => runtime.memory.list(user.id));

const body = z.strictObject({ text: factText, replaces: factIds.optional() });

export const POST = route({ summary: 'Adds, corrects or merges facts.', body }, ({ body, user, runtime }) =>
  runtime.memory.change(user.id, { by: 'person' }, { kind: 'save', ...body }),
);
