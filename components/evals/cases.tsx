'use client';

import { FileUp } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useRef } from 'react';
import { api } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { QueryStatus } from '@/components/ui/query-status';
import { Table, TableCell, TableHeader, TableRow } from '@/components/ui/table';
import type { importCases } from '@/lib/evals/import-cases';
import type { listCases } from '@/lib/evals/own-cases';
import { CASES, caseUrl } from './evals-api';

/** The cases that have these words in their name. */
export function useCases(filter: string) {
  const list = useApi<Awaited<ReturnType<typeof listCases>>>(CASES);
  return { list, cases: list.data?.items.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase())) };
}

export function Cases() {
  const t = useTranslations('evals.cases');
  const [filter, setFilter] = useQueryState('filter', { defaultValue: '' });
  const { list, cases } = useCases(filter);
  const picker = useRef<HTMLInputElement>(null);
  const upload = useChangeOf(CASES, (body: File) =>
    api<Awaited<ReturnType<typeof importCases>>>('/api/v1/imports/cases', { method: 'POST', body }),
  );
  function onPicked(input: HTMLInputElement) {
    if (input.files?.[0]) upload.mutate(input.files[0]);
    input.value = '';
  }
  return (
    <>
      <div className="flex justify-between gap-2">
        <Input
          aria-label={t('find')}
          placeholder={t('find')}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          className="max-w-64"
        />
        <input ref={picker} type="file" hidden onChange={(event) => onPicked(event.target)} />
        <Button variant="outline" disabled={upload.isPending} onClick={() => picker.current?.click()}>
          <FileUp />
          {t('import')}
        </Button>
      </div>
      <p role="status" className="text-muted-foreground">
        {upload.data ? t('imported', upload.data) : t('hint')}
      </p>
      {upload.error && <ErrorState error={upload.error} />}
      <QueryStatus query={list} skeleton="h-64" />
      {cases?.length === 0 && <EmptyState title={t('noMatch')} />}
      {Boolean(cases?.length) && (
        <Table>
          <TableHeader
            columns={(['name', 'question', 'data', 'asOf'] as const).map((column) => t(`columns.${column}`))}
          />
          <tbody className="align-top">
            {cases?.map(({ id, name, ask, data, frozen, asOf }) => (
              <TableRow key={name}>
                <TableCell className="wrap-anywhere w-64 min-w-40">
                  {id ? (
                    <Link href={caseUrl(id)} prefetch={false} className="text-primary hover:underline">
                      {name}
                    </Link>
                  ) : (
                    name
                  )}
                </TableCell>
                <TableCell className="wrap-anywhere min-w-64 text-muted-foreground">{ask}</TableCell>
                <TableCell>
                  <Badge>{t(`data.${frozen ? 'frozen' : data}`)}</Badge>
                </TableCell>
                <TableCell className="whitespace-nowrap tabular-nums">{asOf}</TableCell>
              </TableRow>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}
