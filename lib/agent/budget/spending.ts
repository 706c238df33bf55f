import type { Database } from '@/db/database';
import type { Settings } from '@/lib/settings';
import { spentToday } from './daily-limit';

/** What everyone has spent today, beside the limits. */
export async function readSpending(db: Database, { dailyLimits, budget }: Settings) {
  const resetsAt = new Date();
  resetsAt.setUTCHours(24, 0, 0, 0);
  return {
    chat: { spent: await spentToday(db, 'chat'), limit: dailyLimits.chat },
    background: { spent: await spentToday(db, 'background'), limit: dailyLimits.background },
    resetsAt: resetsAt.toISOString(),
    budget,
  };
}

export type Spending = Awaited<ReturnType<typeof readSpending>>;
