import { z } from 'zod';
import type { Database } from '@/db/database';
import { endOfDay } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { catchUp } from '@/lib/log/derived/derive';
import { ANSWER } from '@/lib/log/derived/labels';
import { excerptOf } from '@/lib/search/excerpt';
import { soughtIn } from '@/lib/search/terms';
import { cut } from '@/lib/text';
import { passMarkOn } from '../guardrails/outside-text';
import { defineTool } from '../tools/tool';
import { rankHistory } from './rank-history';

const MAX_MATCHES = 8;
const TITLE_LENGTH = 60;
const MAX_TERMS = 40;

type Match = { runId: string; sessionId: string; title: string; at: Date; message: string; answer: string };

const MATCHES = `
  select id as "runId", session_id as "sessionId", (select title from sessions where id = session_id),
         created_at as at, message, ${ANSWER} as answer
  from runs where id = any($1) and finished_at <= $2 order by array_position($1, id)`;

export const searchHistory = (db: Database) =>
  defineTool({
    name: 'search_history',
    description: "Searches the user's earlier chats by keywords, best match first. Use the language they were in.",
    effect: 'read',
    input: z.object({ query: z.string().max(300) }),
    async run({ query }, { ownerId, asOf, run }) {
      const sought = soughtIn(query);
      if (!sought.length || sought.length > MAX_TERMS) {
        throw new AppError('bad_request', 'query_length', { max: MAX_TERMS });
      }
      const behind = !(await catchUp(db));

      const until = asOf ? endOfDay(asOf) : 'infinity';
      const { ids, weights } = await rankHistory(db, { ownerId, sought, run, until, limit: MAX_MATCHES });
      const { rows } = await db.raw<Match>(MATCHES, [ids, until]);
      const writers = rows.map(({ runId }) => runId);
      await passMarkOn(db, writers, run);
      const matches = rows.map(({ at, title, message, answer, sessionId, runId }) => ({
        date: at.toISOString().slice(0, 10),
        // A chat may have been renamed since.
        title: asOf ? cut(message, TITLE_LENGTH) : title,
        user: excerptOf(message, weights),
        assistant: excerptOf(answer, weights),
        sessionId,
        runId,
      }));
      return { matches, note: behind ? 'Older chats are still being indexed, and were not searched.' : undefined };
    },
  });
