import { useTranslations } from 'next-intl';
import type { filings } from '@/lib/finance/tools/filings';
import { useMarketFormat } from './market-format';
import { LinkRow } from './sources';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

const PASSAGES_SHOWN = 3;

export function FilingsWidget({ output }: { output: OutputOf<typeof filings> }) {
  const t = useTranslations('widgets');
  const { day } = useMarketFormat();
  const { symbol, name, title, passages = [] } = output;
  return (
    <WidgetCard title={symbol} details={[name, title]} label={t('filings.title')} origins={[output]}>
      <div className="-my-1.5 divide-y">
        {output.filings.map(({ id, form, filed, period, about, url }) => (
          <LinkRow key={id} url={url} aside={day(filed)}>
            {[form, about ?? (period && t('filings.period', { date: day(period) }))].filter(Boolean).join(' · ')}
          </LinkRow>
        ))}
      </div>
      {[...passages.slice(0, PASSAGES_SHOWN).entries()].map(([place, { section, text }]) => (
        <blockquote
          key={place}
          className="wrap-anywhere mt-3 line-clamp-3 border-l-2 pl-3 text-muted-foreground text-xs"
        >
          {section && <span className="mr-2 font-medium text-foreground">{section}</span>}
          {text}
        </blockquote>
      ))}
    </WidgetCard>
  );
}
