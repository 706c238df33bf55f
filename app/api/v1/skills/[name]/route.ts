import { z } from 'zod';
import { skillParams as params, skillFiles } from '@/lib/agent/skills/skill-files';
import { route } from '@/lib/http/route';

export const GET = route(
  { params, query: z.object({ version: z.uuid().optional() }) },
  ({ params, query, user, runtime }) => runtime.skills.read(user.id, params.name, query.version),
);

const edit = z.strictObject({ files: skillFiles, basedOn: z.uuid().nullable() });

export const PUT = route({ params, body: edit }, ({ params, body, user, runtime }) =>
  runtime.skills.edit(user.id, params.name, body),
);

export const PATCH = route(
  { params, body: z.strictObject({ enabled: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.skills.setEnabled(user.id, params.name, body.enabled),
);

export const DELETE = route({ params }, ({ params, user, runtime }) => runtime.skills.remove(user.id, params.name));
