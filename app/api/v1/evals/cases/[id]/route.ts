import { z } from 'zod';
import { MAX_MEGABYTES } from '@/lib/evals/case-file';
import { deleteCase, editCase, findCase } from '@/lib/evals/own-cases';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { plainText } from '@/lib/text';

const one = { params: idParams, role: 'admin' } as const;
const body = z.strictObject({ yaml: z.string().transform(plainText) });

/** Gives one of your cases. */
export const GET = route(one, ({ runtime, user, params }) => findCase(runtime.db, user.id, params.id));

/** Replaces one of your cases. */
export const PUT = route({ ...one, body, megabytes: 2 * MAX_MEGABYTES }, ({ runtime, user, params, body }) =>
  editCase(runtime.db, user.id, params.id, body.yaml),
);

/** Deletes one of your cases. */
export const DELETE = route(one, ({ runtime, user, params }) => deleteCase(runtime.db, user.id, params.id));
