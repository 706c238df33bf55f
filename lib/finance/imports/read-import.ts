import { readerThreads } from '@/lib/tables/threads';
import type { readers } from './import-thread';

/** Reads a file off the thread that the chats run on. */
export const readImport = readerThreads<typeof readers>('import-thread');

/** The first few of `count` items, for a summary. */
export const firstOf = (items: unknown[], count: number) => items.join(', ') + (count > items.length ? ', …' : '');
