'use client';

import { FileText } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { AttachButton, AttachedFiles } from '@/components/attachments/attachments';
import { useAttachments } from '@/components/attachments/use-attachments';
import { usePages } from '@/components/queries';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Screen } from '@/components/ui/screen';
import { Table, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table';
import { FileEditor } from './file-editor';
import { type Entry, FILES, useFileFormat } from './files-api';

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

function FileList() {
  const t = useTranslations('files');
  const { list, items: files } = usePages<Entry>(FILES, { query: { limit: 200 } });
  if (list.error || !files) return <QueryStatus query={list} skeleton="h-32" />;
  if (!files.length) return <EmptyState icon={FileText} title={t('empty')} description={t('emptyHint')} />;
  return (
    <>
      <Table>
        <TableHeader>
          <TableHead className="w-full">{t('path')}</TableHead>
          <TableHead className="text-right max-sm:hidden">{t('version')}</TableHead>
          <TableHead className="text-right">{t('size')}</TableHead>
          <TableHead className="max-sm:hidden">{t('changed')}</TableHead>
        </TableHeader>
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

export function Files() {
  const t = useTranslations('files');
  const attachments = useAttachments('files');
  return (
    <Screen className="min-h-full" {...attachments.target}>
      <PageHeader title={t('title')} description={t('description')}>
        <FileEditor />
        <AttachButton add={attachments.add} labelled />
      </PageHeader>
      <AttachedFiles {...attachments} attached={[]} />
      <FileList />
    </Screen>
  );
}
