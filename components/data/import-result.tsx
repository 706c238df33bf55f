import { CircleCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { Imported } from './imports-api';

export function ImportResult({
  result: { symbol, count, firstDate, lastDate, replaced, reading },
}: {
  result: Imported;
}) {
  const t = useTranslations('data.result');
  const { day } = useMarketFormat();
  const { column, decimal, dates, otherSymbol, splitsApplied, skipped, suspect } = reading;
  const [line] = skipped.lines;
  const [date] = suspect.dates;
  return (
    <div role="status" className="flex gap-2 rounded-lg border border-success/30 bg-success/5 px-3 py-2">
      <CircleCheck className="mt-0.5 text-success" />
      <div className="wrap-anywhere min-w-0 space-y-0.5">
        <p className="font-medium">{t('imported', { count, symbol, first: day(firstDate), last: day(lastDate) })}</p>
        <p>{t('read', { column, decimal, dates })}</p>
        {otherSymbol && <p>{t('otherSymbol', { symbol: otherSymbol })}</p>}
        {splitsApplied > 0 && <p>{t('splits', { count: splitsApplied })}</p>}
        {line && <p>{t('skipped', { count: skipped.count, line })}</p>}
        {date && <p className="text-warning">{t('suspect', { count: suspect.count, date: day(date) })}</p>}
        {replaced && <p>{t('replaced')}</p>}
      </div>
    </div>
  );
}
