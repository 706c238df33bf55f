import { z } from 'zod';
import { skillFiles } from '@/lib/agent/skills/skill-files';
import { route } from '@/lib/http/route';

/** Lists your skills. */
export const GET = route({}, async ({ user, runtime }) => ({ items: await runtime.skills.list(user.id), next: null }));

/** Adds a skill. */
export const POST = route({ body: z.strictObject({ files: skillFiles }), status: 201 }, ({ body, user, runtime }) =>
  runtime.skills.add(user.id, body.files),
);
