import { z } from 'zod';
import type { Database } from '@/db/database';
import { AppError } from '@/lib/errors';
import { defineTool } from '../tools/tool';
import { excerptOf } from './excerpt';
import { ANSWER, indexSome } from './history-index';
import { rankHistory } from './rank-history';
import { soughtIn } from './terms';

const MAX_MATCHES = 8;
const MAX_TERMS = 40;
const MAX_BATCHES_FIRST = 40;

type Match = { runId: string; sessionId: string; title: string; at: Date; message: string; answer: string };

const MATCHES = `
  select id as "runId", session_id as "sessionId", (select title from sessions where id = session_id),
         created_at as at, message, ${ANSWER} as answer,
         exists (select from events where events.session_id = runs.session_id and type = 'context.marked') as marked
  from runs where id = any($1) order by array_position($1, id)`;

export const searchHistory = (db: Database) =>
  defineTool({
    name: 'search_history',
    description: "Searches the user's earlier chats by keywords, best match first. Use the language they were in.",
    effect: 'read',
    input: z.object({ query: z.string().max(300) }),
    async run({ query }, { ownerId, run }) {
      const sought = soughtIn(query);
      if (!sought.length || sought.length > MAX_TERMS) {
        throw new AppError('bad_request', `The query must have 1 to ${MAX_TERMS} words. Give a few keywords.`);
      }
      let behind = true;
      for (let batch = 0; behind && batch < MAX_BATCHES_FIRST; batch++) behind = await indexSome(db, ownerId);

      const search = { ownerId, sought, exceptSession: run?.sessionId, limit: MAX_MATCHES };
      const { ids, weights } = await rankHistory(db, search);
      const { rows } = await db.raw<Match & { marked: boolean }>(MATCHES, [ids]);
      if (rows.some(({ marked }) => marked)) run?.markOutsideText();
      const matches = rows.map(({ at, title, message, answer, sessionId, runId }) => ({
        date: at.toISOString().slice(0, 10),
        title,
        user: excerptOf(message, weights),
        assistant: excerptOf(answer, weights),
        sessionId,
        runId,
      }));
      return { matches, note: behind ? 'Older chats are still being indexed, and were not searched.' : undefined };
    },
  });
