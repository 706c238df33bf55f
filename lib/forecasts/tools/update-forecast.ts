import { z } from 'zod';
import type { Database } from '@/db/database';
import { endOfDay } from '@/lib/base/days';
import { wrongCall } from '@/lib/base/errors';
import { defineFinanceTool } from '@/lib/finance/context';
import { checkUndecided } from '../edits';
import { appendUpdate, probability } from '../ledger';
import { findForecast } from '../read';
import { authorOf, words } from './record-forecast';

export const updateForecast = (db: Database) =>
  defineFinanceTool({
    name: 'update_forecast',
    description:
      'Gives an open forecast a new probability. The earlier ones stay, and each is scored for as long as it stood. track_record lists the ids.',
    effect: 'write',
    needsRun: true,
    deferred: true,
    input: z.object({
      id: z.string().refine((id) => z.uuid().safeParse(id).success, "must be a forecast's id"),
      probability,
      reasoning: words(4000).describe('What changed'),
    }),
    async run({ id, ...stated }, context) {
      const { ownerId, asOf, signal } = context;
      const forecast = await findForecast(db, ownerId, id);
      const isLater = asOf && forecast.updates.some(({ by, at }) => by === 'agent' && at > endOfDay(asOf));
      if (forecast.kind !== (asOf ? 'backdated' : 'live') || isLater) {
        throw wrongCall('conflict', 'This forecast cannot be updated from this session. Record a new one.');
      }
      await checkUndecided(context, forecast, signal);
      return { id, stated, previous: forecast.probability };
    },
    async commit({ id, stated, previous }, context) {
      const at = context.asOf ? endOfDay(context.asOf) : new Date();
      await appendUpdate(db, id, 'agent', at, { ...stated, ...(await authorOf(db, context)) });
      return { id, previous };
    },
  });
