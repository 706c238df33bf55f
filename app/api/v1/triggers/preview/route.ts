import { route } from '@/lib/http/route';
import { nextRuns, previewQuery } from '@/lib/triggers/cron';

export const GET = route(
  { summary: 'Gives the next times of a cron in a time zone.', query: previewQuery },
  ({ query }) => ({
    nextRuns: nextRuns(query, query.count, query.from),
  }),
);
