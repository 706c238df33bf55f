import { MAX_MEGABYTES } from '@/lib/evals/case-file';
import { importCases } from '@/lib/evals/import-cases';
import { bytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Imports a file of questions and answers as cases.',
    role: 'admin',
    body: bytes,
    megabytes: MAX_MEGABYTES,
  },
  ({ runtime, user, body }) => importCases(runtime.db, user.id, body),
);
