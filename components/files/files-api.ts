import type { Json } from '@/components/api';
import type { FileEntry } from '@/lib/agent/workspace/files';

export const FILES = '/api/v1/files';

export type Entry = Json<FileEntry>;
export type Version = Omit<Entry, 'id' | 'path'>;
export type OpenFile = Entry & { content: string };
