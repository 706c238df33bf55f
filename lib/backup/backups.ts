import type { User } from '@/lib/access/access';
import { recordAudit } from '@/lib/access/audit';
import { OWNER_ID } from '@/lib/access/users';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/queue/queue';
import type { Settings } from '@/lib/settings';
import { version } from '@/package.json';
import { restoreBackup, type Upload } from './restore';
import { removeDrafts } from './save';
import { dropStages } from './stage';
import { writeBackup } from './write';

/** A backup holds everyone's chats and password hashes, which no admin may otherwise read. */
function ownerOnly({ id }: User): string {
  if (id !== OWNER_ID) throw new AppError('forbidden', 'Only the owner may make or restore a backup.');
  return id;
}

export const createBackups = (backend: Backend, settings: Settings) => ({
  async write(user: User, passphrase?: string) {
    await recordAudit(backend.db, { ownerId: ownerOnly(user), by: 'person', action: 'backup.made', target: version });
    return writeBackup(backend.db, settings.secret, passphrase);
  },
  /** Of a backup or a restore that was killed. */
  async clearLeftovers() {
    await removeDrafts(settings.home);
    await dropStages(backend.db, { unlessRestoring: true });
  },
  restore: (user: User, upload: Upload) => restoreBackup(backend, settings, ownerOnly(user), upload),
});
