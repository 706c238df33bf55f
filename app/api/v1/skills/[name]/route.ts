import { z } from 'zod';
import { skillParams as params, skillFiles } from '@/lib/agent/skills/skill-files';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a skill with its files and versions.', params, query: z.object({ version: z.uuid().optional() }) },
  ({ params, query, user, runtime }) => runtime.skills.read(user.id, params.name, query.version),
);

const edit = z.strictObject({ files: skillFiles, basedOn: z.uuid().nullable() });

export const PUT = route(
  { summary: 'Saves a new version of a skill.', params, body: edit },
  ({ params, body, user, runtime }) => runtime.skills.edit(user.id, params.name, body),
);

export const PATCH = route(
  { summary: 'Switches a skill on or off.', params, body: z.strictObject({ enabled: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.skills.setEnabled(user.id, params.name, body.enabled),
);

export const DELETE = route({ summary: 'Deletes one of your own skills.', params }, ({ params, user, runtime }) =>
  runtime.skills.remove(user.id, params.name),
);
