import type { Database } from '@/db/database';
import { recordAudit } from '@/lib/log/audit';
import type { createDownload } from './download';

/** A link's password or query may be a key. */
const withoutKeys = (source: string) => source.replace(/\?.*/, '').replace(/\/\/[^/]*@/, '//');

/** The download as people start and pause it. It is no change to the database, so there is no transaction to share. */
export function audited(db: Database, download: ReturnType<typeof createDownload>) {
  const isRunning = () => download.state().status === 'downloading';
  const audit = (ownerId: string, action: string, source: string) =>
    recordAudit(db, { ownerId, by: 'person', action, target: withoutKeys(source) });
  return {
    state: download.state,
    async start(ownerId: string, source?: string) {
      const wasRunning = isRunning();
      const state = download.start(ownerId, source);
      if (!wasRunning) await audit(ownerId, 'model.download_started', state.source);
      return state;
    },
    async pause(ownerId: string) {
      const wasRunning = isRunning();
      const state = await download.cancel();
      if (wasRunning) await audit(ownerId, 'model.download_paused', state.source);
      return state;
    },
  };
}
