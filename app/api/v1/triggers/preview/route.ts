import { route } from '@/lib/http/route';
import { nextRuns, previewQuery } from '@/lib/triggers/cron';

/** Gives the next times of a cron in a time zone. */
export const GET = route({ query: previewQuery }, ({ query }) => ({
  nextRuns: nextRuns(query, query.count, query.from),
}));
