import { useTranslations } from 'next-intl';
import { usePages } from '@/components/queries';
import { ListEnd } from '@/components/ui/list-end';
import { ResultRow } from './result-row';
import { type Result, TRIGGERS } from './triggers-api';

export function History({ id }: { id: string }) {
  const t = useTranslations('triggers');
  const { list, items } = usePages<Result>(`${TRIGGERS}/${id}/occurrences`, { pollMs: () => 3000, gcTime: 0 });
  return (
    <>
      {items?.length === 0 && <p className="text-muted-foreground text-xs">{t('neverFired')}</p>}
      <ul aria-label={t('history')} className="max-h-96 divide-y overflow-y-auto rounded-md border empty:hidden">
        {items?.map((result) => (
          <ResultRow key={result.id} result={result} />
        ))}
      </ul>
      <ListEnd query={list} />
    </>
  );
}
