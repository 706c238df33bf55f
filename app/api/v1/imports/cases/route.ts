import { MAX_MEGABYTES } from '@/lib/evals/case-file';
import { importCases } from '@/lib/evals/import-cases';
import { readBytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';

/** Imports a file of questions and answers as cases. */
export const POST = route({ role: 'admin' }, async ({ runtime, user, request }) =>
  importCases(runtime.db, user.id, await readBytes(request, MAX_MEGABYTES)),
);
