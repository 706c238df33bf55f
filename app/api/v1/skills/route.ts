import { z } from 'zod';
import { skillFiles } from '@/lib/agent/skills/skill-files';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists your skills.' }, async ({ user, runtime }) => ({
  items: await runtime.skills.list(user.id),
  next: null,
}));

export const POST = route(
  { summary: 'Adds a skill.', body: z.strictObject({ files: skillFiles }), status: 201 },
  ({ body, user, runtime }) => runtime.skills.add(user.id, body.files),
);
