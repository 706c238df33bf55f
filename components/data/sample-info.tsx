import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { TitledSection } from '@/components/ui/titled-section';
import { useMarketFormat } from '@/components/widgets/market-format';
import { SAMPLE_DATES, sampleListings } from '@/lib/finance/sample/listings';

export function SampleInfo() {
  const t = useTranslations('data.sample');
  const { day } = useMarketFormat();
  return (
    <TitledSection
      title={t('title')}
      description={t('description', { first: day(SAMPLE_DATES.first), last: day(SAMPLE_DATES.last) })}
    >
      <ul className="flex flex-wrap gap-1.5">
        {sampleListings.map(({ symbol, name }) => (
          <li key={symbol}>
            <Badge title={name ?? undefined}>{symbol}</Badge>
          </li>
        ))}
      </ul>
    </TitledSection>
  );
}
