import { z } from 'zod';
import { skillParams as params, skillFiles } from '@/lib/agent/skills/skill-files';
import { route } from '@/lib/http/route';

/** Gives a skill with its files and versions. */
export const GET = route(
  { params, query: z.object({ version: z.uuid().optional() }) },
  ({ params, query, user, runtime }) => runtime.skills.read(user.id, params.name, query.version),
);

const edit = z.strictObject({ files: skillFiles, basedOn: z.uuid().nullable() });

/** Saves a new version of a skill. */
export const PUT = route({ params, body: edit }, ({ params, body, user, runtime }) =>
  runtime.skills.edit(user.id, params.name, body),
);

/** Switches a skill on or off. */
export const PATCH = route(
  { params, body: z.strictObject({ enabled: z.boolean() }) },
  ({ params, body, user, runtime }) => runtime.skills.setEnabled(user.id, params.name, body.enabled),
);

/** Deletes one of your own skills. */
export const DELETE = route({ params }, ({ params, user, runtime }) => runtime.skills.remove(user.id, params.name));
