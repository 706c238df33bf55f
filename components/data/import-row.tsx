import { ChartLine, Trash2 } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Dialog, DialogContent, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { Switch } from '@/components/ui/switch';
import { TableCell, TableRow } from '@/components/ui/table';
import { useMarketFormat } from '@/components/widgets/market-format';
import { ImportChart } from './import-chart';
import type { Version } from './imports-api';

type Props = { version: Version; onSwitch: (active: boolean) => void; onDelete: () => void };

export function ImportRow({ version, onSwitch, onDelete }: Props) {
  const t = useTranslations('data.list');
  const format = useFormatter();
  const { day } = useMarketFormat();
  const { symbol, name, currency, active, firstDate, lastDate, count, createdAt } = version;
  const range = `${day(firstDate)} – ${day(lastDate)}`;
  return (
    <TableRow className={active ? undefined : 'text-muted-foreground'}>
      <TableCell className="wrap-anywhere min-w-24">
        <SymbolLink symbol={symbol} className="font-medium" />{' '}
        <span className="text-muted-foreground text-xs">{[name, currency].filter(Boolean).join(' · ')}</span>
      </TableCell>
      <TableCell className="break-keep max-sm:px-0">{range}</TableCell>
      <TableCell className="text-right max-sm:hidden">{format.number(count)}</TableCell>
      <TableCell className="max-lg:hidden">
        {format.dateTime(new Date(createdAt), { dateStyle: 'medium', timeStyle: 'short' })}
      </TableCell>
      <TableCell>
        <Switch checked={active} onCheckedChange={onSwitch} aria-label={t('use', { symbol, range })} />
      </TableCell>
      <TableCell className="whitespace-nowrap px-1 text-right">
        {active && (
          <Dialog>
            <DialogTrigger asChild>
              <IconButton label={t('chart', { symbol })}>
                <ChartLine />
              </IconButton>
            </DialogTrigger>
            <DialogContent className="max-w-3xl" aria-describedby={undefined}>
              <DialogTitle>{t('chart', { symbol })}</DialogTitle>
              <ImportChart version={version} />
            </DialogContent>
          </Dialog>
        )}
        <ConfirmDialog
          title={t('deleteTitle', { symbol })}
          description={t('deleteHint', { range })}
          action={t('confirm')}
          onConfirm={onDelete}
        >
          <IconButton label={t('delete', { symbol, range })}>
            <Trash2 />
          </IconButton>
        </ConfirmDialog>
      </TableCell>
    </TableRow>
  );
}
