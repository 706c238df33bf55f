import type { User } from '@/lib/access/access';
import { OWNER_ID } from '@/lib/access/users';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import type { Settings } from '@/lib/settings';
import { restoreBackup, type Upload } from './restore';
import { writeBackup } from './write';

/** A backup holds everyone's chats and password hashes, which no admin may otherwise read. */
function ownerOnly({ id }: User): string {
  if (id !== OWNER_ID) throw new AppError('forbidden', 'Only the owner may make or restore a backup.');
  return id;
}

export const createBackups = (backend: Backend, settings: Settings) => ({
  write: (user: User) => writeBackup(backend.db, settings.secret, ownerOnly(user)),
  restore: (user: User, upload: Upload) => restoreBackup(backend, settings, ownerOnly(user), upload),
});
