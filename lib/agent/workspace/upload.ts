import type { Database } from '@/db/database';
import { recordAudit } from '@/lib/log/audit';
import { MAX_TEXT_MEGABYTES } from '@/lib/tables/limits';
import { readerThreads } from '@/lib/tables/threads';
import { authorOf, fileAt, lockWorkspace, saveFile } from './files';
import { filePath } from './path';
import type { readers } from './upload-thread';

const read = readerThreads<typeof readers>('upload-thread');

/** The file that already holds this text under the name, or else the first free name: a chat may cite the others. */
async function placeFor(db: Database, ownerId: string, path: string, text: string) {
  for (let copy = 1; ; copy++) {
    const numbered = copy === 1 ? path : filePath(path.replace(/(\.\w+)?(\.txt)?$/, ` (${copy})$&`));
    const file = await fileAt(db, ownerId, numbered);
    // A chat about a past day sees only an upload as it came, not the same text from a run or an edit.
    const isSameUpload = file?.content === text && authorOf(file) === 'user' && file.outsideText;
    if (!file || isSameUpload) return { path: numbered, same: file };
  }
}

/** Stores a file's text in the workspace, as outside text. The file itself is not kept. */
export async function attach(db: Database, ownerId: string, name: string, bytes: Uint8Array) {
  const given = filePath(`attachments/${name.replace(/.*[/\\]/, '').replace(/\.gz$/i, '')}`);
  const { text: content, ...reading } = await read('text', bytes);
  return db.transaction(async () => {
    await lockWorkspace(db, ownerId);
    const { path, same } = await placeFor(db, ownerId, reading.format === 'text' ? given : `${given}.txt`, content);
    const file = same ?? (await saveFile(db, ownerId, path, { content, outsideText: true }, MAX_TEXT_MEGABYTES));
    await recordAudit(db, { ownerId, by: 'person', action: 'file.attached', target: file.id });
    return { id: file.id, path, bytes: file.bytes, ...reading };
  });
}

export type Attached = Awaited<ReturnType<typeof attach>>;
