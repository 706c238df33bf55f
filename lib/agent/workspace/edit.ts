import type { z } from 'zod';
import type { Database } from '@/db/database';
import { AppError, problem } from '@/lib/errors';
import { recordAudit } from '@/lib/log/audit';
import { fileAt, saveFile } from './files';
import { filePath } from './path';
import type { fileEdit } from './requests';

/** A person's own version. It keeps the mark of outside text, most of which may still be in it. */
export const editFile = (db: Database, ownerId: string, { path: given, content, basedOn }: z.output<typeof fileEdit>) =>
  db.transaction(async () => {
    const path = filePath(given);
    const outsideText = (await fileAt(db, ownerId, path))?.outsideText ?? false;
    const saved = await saveFile(db, ownerId, path, { content, outsideText });
    // Checked after the write, which holds the workspace's lock. The error undoes it.
    if (saved.version !== (basedOn ?? 0) + 1) {
      throw new AppError(
        'conflict',
        basedOn ? problem('file_changed', { path, version: basedOn }) : problem('file_exists', { path }),
      );
    }
    const detail = { version: saved.version };
    await recordAudit(db, { ownerId, by: 'person', action: 'file.saved', target: saved.id, detail });
    return saved;
  });
