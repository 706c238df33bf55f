import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { useMarketFormat } from '@/components/widgets/market-format';
import { SAMPLE_DATES, sampleListings } from '@/lib/finance/sample/listings';

export function SampleInfo() {
  const t = useTranslations('data.sample');
  const { day } = useMarketFormat();
  return (
    <section className="space-y-2">
      <h2 className="font-medium">{t('title')}</h2>
      <p className="text-muted-foreground">
        {t('description', { first: day(SAMPLE_DATES.first), last: day(SAMPLE_DATES.last) })}
      </p>
      <ul className="flex flex-wrap gap-1.5">
        {sampleListings.map(({ symbol, name }) => (
          <li key={symbol}>
            <Badge title={name ?? undefined}>{symbol}</Badge>
          </li>
        ))}
      </ul>
    </section>
  );
}
