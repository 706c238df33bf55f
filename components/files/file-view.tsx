'use client';

import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Download, History, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsInteger, useQueryState } from 'nuqs';
import { api } from '@/components/api';
import { BackLink } from '@/components/ui/back-link';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { FileContent } from './file-content';
import { FileEditor } from './file-editor';
import { FILES, type OpenFile, type Version } from './files-api';
import { VersionList } from './version-list';

function Opened({ id }: { id: string }) {
  const t = useTranslations('files');
  const client = useQueryClient();
  const router = useRouter();
  const address = `${FILES}/${encodeURIComponent(id)}`;
  const [version, setVersion] = useQueryState('version', parseAsInteger);
  const opened = useQuery({
    queryKey: [FILES, id, version],
    queryFn: () => api<OpenFile>(address, { query: { version } }),
    placeholderData: keepPreviousData,
  });
  const versions = useQuery({
    queryKey: [FILES, id, 'versions'],
    queryFn: () => api<Page<Version>>(`${address}/versions`),
  });
  const restore = useMutation({
    mutationFn: (old: number) => api(`${address}/restore`, { json: { version: old } }),
    onSuccess: () => Promise.all([setVersion(null), client.invalidateQueries({ queryKey: [FILES] })]),
  });
  async function remove() {
    await api(address, { method: 'DELETE' });
    client.removeQueries({ queryKey: [FILES, 'list'] });
    router.replace('/files');
  }

  // A failed refresh must not take away an open editor.
  const error = [opened, versions].find(({ isLoadingError }) => isLoadingError)?.error;
  if (error) return <ErrorState error={error} onRetry={() => client.invalidateQueries({ queryKey: [FILES] })} />;
  const file = opened.data;
  if (!file || !versions.data) return <Skeleton className="h-64" />;
  const isOld = version !== null && file.version < (versions.data.items[0]?.version ?? 0);
  const failure = restore.error ?? opened.error;
  return (
    <>
      <PageHeader title={file.path} description={t(isOld ? 'earlier' : 'numbered', { version: file.version })}>
        {isOld && (
          <Button disabled={restore.isPending} onClick={() => restore.mutate(file.version)}>
            <History /> {t('restore')}
          </Button>
        )}
        {!isOld && <FileEditor file={file} />}
        <Button variant="outline" asChild>
          <a href={`${address}/download?version=${file.version}`} download>
            <Download /> {t('download')}
          </a>
        </Button>
        <ConfirmDialog
          title={t('deleteTitle')}
          description={t('deleteHint', { path: file.path })}
          action={t('delete')}
          onConfirm={remove}
        >
          <Button variant="outline">
            <Trash2 /> {t('delete')}
          </Button>
        </ConfirmDialog>
      </PageHeader>
      {failure && <ErrorState error={failure} />}
      {file.outsideText && <p className="rounded-lg bg-warning/10 px-3 py-2">{t('outsideHint')}</p>}
      <div className="grid gap-6 lg:grid-cols-[minmax(0,1fr)_14rem]">
        <article className="min-w-0">
          <FileContent file={file} />
        </article>
        <VersionList id={id} versions={versions.data.items} shown={file.version} />
      </div>
    </>
  );
}

export function FileView({ id }: { id: string }) {
  const t = useTranslations('files');
  return (
    <Screen width="wide">
      <BackLink href="/files">{t('all')}</BackLink>
      <Opened id={id} />
    </Screen>
  );
}
