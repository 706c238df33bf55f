import { useFormatter } from 'next-intl';

export function useFileFormat() {
  const format = useFormatter();
  return {
    size: (bytes: number) => `${format.number(Math.ceil(bytes / 102.4) / 10)} KB`,
    time: (at: string) => format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'short' }),
  };
}
