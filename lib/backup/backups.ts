import type { User } from '@/lib/auth/access';
import { OWNER_ID } from '@/lib/auth/users';
import { AppError } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { recordAudit } from '@/lib/log/audit';
import type { Backend, Job } from '@/lib/queue/queue';
import { version } from '@/package.json';
import { restoreBackup, type Upload } from './restore';
import { removeDrafts } from './save';
import { dropStages } from './stage';
import { writeBackup } from './write';

/** A backup holds everyone's chats and password hashes, which no admin may otherwise read. */
function ownerOnly({ id }: User): string {
  if (id !== OWNER_ID) throw new AppError('forbidden', 'backup_owner_only');
  return id;
}

export const createBackups = (backend: Backend, settings: Settings) => ({
  async write(user: User, passphrase?: string) {
    await recordAudit(backend.db, { ownerId: ownerOnly(user), by: 'person', action: 'backup.made', target: version });
    return writeBackup(backend.db, settings.secret, passphrase);
  },
  restore: (user: User, upload: Upload) => restoreBackup(backend, settings, ownerOnly(user), upload),
});

/** Clears what a backup or a restore left when it was killed. */
export const backupCleanupJob = ({ db }: Backend, { home }: Settings): Job => ({
  everyMs: 3_600_000,
  async run() {
    await removeDrafts(home);
    await dropStages(db, { unlessRestoring: true });
  },
});
