import { useFormatter, useTranslations } from 'next-intl';
import type { news } from '@/lib/finance/tools/news';
import { OutsideLink } from './sources';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

/** A feed chooses its publisher's name, so the link's own address shows on hover. */
export function NewsWidget({ output }: { output: OutputOf<typeof news> }) {
  const t = useTranslations('widgets');
  const { dateTime } = useFormatter();
  const { query, headlines } = output;
  return (
    <WidgetCard title={t('news.title')} details={[query]} label={query || t('news.top')} origins={[output]}>
      {headlines.length === 0 && <p className="text-muted-foreground">{t('nothingFound')}</p>}
      <div className="divide-y">
        {headlines.map(({ title, publisher, publishedAt, url }) => {
          const time = publishedAt && dateTime(new Date(publishedAt), { dateStyle: 'medium', timeStyle: 'short' });
          return (
            <OutsideLink key={url} url={url} className="wrap-anywhere block py-1.5 hover:text-primary">
              {title}
              <span className="block text-muted-foreground text-xs">
                {[publisher, time].filter(Boolean).join(' · ')}
              </span>
            </OutsideLink>
          );
        })}
      </div>
    </WidgetCard>
  );
}
