import { Pencil, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { Watched } from '@/lib/finance/watchlist/watchlist';
import { WatchDialog } from './watch-dialog';
import { useEditWatch } from './watchlist-api';

export function Thesis({ watch: { thesis, disproof, condition } }: { watch: Watched }) {
  const t = useTranslations('holdings.watch');
  const market = useMarketFormat();
  if (!thesis && !disproof && !condition) return <p className="text-muted-foreground">{t('noThesis')}</p>;
  return (
    <div className="wrap-anywhere space-y-1 whitespace-pre-line">
      {thesis && <p>{thesis}</p>}
      {disproof && <p className="text-muted-foreground">{t('wrongIf', { disproof })}</p>}
      {condition && (
        <Badge variant={condition.met ? 'destructive' : 'default'} className="whitespace-normal">
          {t('check', { op: condition.op, price: market.price(condition.value), met: String(condition.met) })}
        </Badge>
      )}
    </div>
  );
}

export function WatchActions({ watch }: { watch: Watched }) {
  const t = useTranslations('holdings.watch');
  const edit = useEditWatch();
  const { symbol } = watch;
  return (
    <div className="flex">
      <WatchDialog
        watch={watch}
        trigger={
          <Button variant="ghost" size="icon-sm" aria-label={t('editTitle', { symbol })}>
            <Pencil />
          </Button>
        }
      />
      <ConfirmDialog
        title={t('removeTitle', { symbol })}
        description={t('removeHint')}
        action={t('remove')}
        onConfirm={() => edit(symbol)}
      >
        <Button variant="ghost" size="icon-sm" aria-label={t('removeTitle', { symbol })}>
          <Trash2 />
        </Button>
      </ConfirmDialog>
    </div>
  );
}
