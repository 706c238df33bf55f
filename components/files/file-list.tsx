'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { Skeleton } from '@/components/ui/skeleton';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { Page } from '@/lib/paging';
import { type Entry, FILES } from './files-api';
import { useFileFormat } from './use-file-format';

function Row({ file }: { file: Entry }) {
  const t = useTranslations('files');
  const { size, time } = useFileFormat();
  return (
    <TableRow className="relative">
      <TableCell className="wrap-anywhere">
        <Link href={`/files/${file.id}`} prefetch={false} className="mr-2 font-medium after:absolute after:inset-0">
          {file.path}
        </Link>
        {file.outsideText && <Badge variant="warning">{t('outside')}</Badge>}
      </TableCell>
      <TableCell className="text-right max-sm:hidden">{file.version}</TableCell>
      <TableCell className="whitespace-nowrap text-right">{size(file.bytes)}</TableCell>
      <TableCell className="whitespace-nowrap max-sm:hidden">{time(file.createdAt)}</TableCell>
    </TableRow>
  );
}

export function FileList() {
  const t = useTranslations('files');
  const list = useInfiniteQuery({
    queryKey: [FILES, 'list'],
    queryFn: ({ pageParam: cursor }) => api<Page<Entry>>(FILES, { query: { cursor, limit: 200 } }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
  const { data, error, refetch } = list;
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-32" />;

  const files = data.pages.flatMap(({ items }) => items);
  if (!files.length) return <EmptyState icon={FileText} title={t('empty')} description={t('emptyHint')} />;
  return (
    <>
      <Table>
        <thead>
          <TableRow>
            <TableHead className="w-full">{t('path')}</TableHead>
            <TableHead className="text-right max-sm:hidden">{t('version')}</TableHead>
            <TableHead className="text-right">{t('size')}</TableHead>
            <TableHead className="max-sm:hidden">{t('changed')}</TableHead>
          </TableRow>
        </thead>
        <tbody>
          {files.map((file) => (
            <Row key={file.id} file={file} />
          ))}
        </tbody>
      </Table>
      <ShowMore query={list} />
    </>
  );
}
