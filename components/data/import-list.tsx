'use client';

import { useQuery } from '@tanstack/react-query';
import { ChartLine, Database } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { useChangeOf, usePages } from '@/components/queries';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { DeleteButton } from '@/components/ui/delete-button';
import { TitledDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { ShowMore } from '@/components/ui/list-end';
import { QueryStatus } from '@/components/ui/query-status';
import { Switch } from '@/components/ui/switch';
import { Table, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table';
import { TitledSection } from '@/components/ui/titled-section';
import { useMarketFormat } from '@/components/widgets/market-format';
import { ToolWidget } from '@/components/widgets/tool-widget';
import { IMPORTS, type Version } from './imports-api';

/** The version in use, through the same tool that the agent reads it with. */
function ImportChart({ version: { id, symbol, firstDate, lastDate } }: { version: Version }) {
  const json = { symbol, from: firstDate, to: lastDate };
  const query = useQuery({
    queryKey: ['import-chart', id],
    queryFn: () => api<{ output: unknown }>('/api/v1/tools/price_history', { json }),
  });
  return query.data ? (
    <ToolWidget name="price_history" output={query.data.output} />
  ) : (
    <QueryStatus query={query} skeleton="h-80" />
  );
}

type Props = { version: Version; onSwitch: (active: boolean) => void; onDelete: () => void };

function ImportRow({ version, onSwitch, onDelete }: Props) {
  const t = useTranslations('data.list');
  const format = useFormatter();
  const { day } = useMarketFormat();
  const { symbol, name, currency, active, firstDate, lastDate, count, createdAt } = version;
  const range = `${day(firstDate)} – ${day(lastDate)}`;
  const chart = (
    <IconButton label={t('chart', { symbol })}>
      <ChartLine />
    </IconButton>
  );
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
          <TitledDialog trigger={chart} title={t('chart', { symbol })} className="max-w-3xl">
            <ImportChart version={version} />
          </TitledDialog>
        )}
        <DeleteButton
          label={t('delete', { symbol, range })}
          title={t('deleteTitle', { symbol })}
          description={t('deleteHint', { range })}
          action={t('confirm')}
          onConfirm={onDelete}
        />
      </TableCell>
    </TableRow>
  );
}

type Change = { id: string; method: 'PATCH' | 'DELETE'; json?: { active: boolean } };

export function ImportList() {
  const t = useTranslations('data.list');
  const { list, items: versions } = usePages<Version>(IMPORTS);
  const change = useChangeOf(IMPORTS, ({ id, ...options }: Change) => api(`${IMPORTS}/${id}`, options));
  return (
    <TitledSection title={t('title')}>
      <QueryStatus query={list} skeleton="h-24" />
      {change.error && <ErrorState error={change.error} />}
      {versions?.length === 0 && <EmptyState icon={Database} title={t('empty')} description={t('emptyHint')} />}
      {versions && versions.length > 0 && (
        <Table>
          <TableHeader>
            <TableHead>{t('symbol')}</TableHead>
            <TableHead className="max-sm:px-0">{t('range')}</TableHead>
            <TableHead className="text-right max-sm:hidden">{t('count')}</TableHead>
            <TableHead className="max-lg:hidden">{t('created')}</TableHead>
            <TableHead>{t('active')}</TableHead>
            <TableHead>
              <span className="sr-only">{t('actions')}</span>
            </TableHead>
          </TableHeader>
          <tbody>
            {versions.map((version) => (
              <ImportRow
                key={version.id}
                version={version}
                onSwitch={(active) => change.mutate({ id: version.id, method: 'PATCH', json: { active } })}
                onDelete={() => change.mutate({ id: version.id, method: 'DELETE' })}
              />
            ))}
          </tbody>
        </Table>
      )}
      <ShowMore query={list} />
    </TitledSection>
  );
}
