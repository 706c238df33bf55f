import { useTranslations } from 'next-intl';
import { MAX_MEGABYTES, MEGABYTE } from '@/lib/tables/limits';

/** Gives the file back, or throws before a byte of one that is too large is sent. */
export function useSizeCheck() {
  const t = useTranslations('data.form');
  return (file: File): File => {
    if (file.size > MAX_MEGABYTES * MEGABYTE) throw new Error(t('tooLarge', { megabytes: MAX_MEGABYTES }));
    return file;
  };
}
