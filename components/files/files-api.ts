import { useFormatter } from 'next-intl';
import type { Json } from '@/components/api';
import type { FileEntry } from '@/lib/agent/workspace/files';

export function useFileFormat() {
  const format = useFormatter();
  return {
    size: (bytes: number) => `${format.number(Math.ceil(bytes / 102.4) / 10)} KB`,
    time: (at: string) => format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'short' }),
  };
}

export const FILES = '/api/v1/files';

export type Entry = Json<FileEntry>;
export type Version = Omit<Entry, 'id' | 'path'>;
export type OpenFile = Entry & { content: string };
