import { queryOptions, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { type SubmitEvent, useEffect, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { TextField } from '@/components/ui/fields';
import { Progress } from '@/components/ui/progress';
import type { DownloadState } from '@/lib/agent/models/embedded/download';
import { modelsQuery } from './queries';

const PATH = '/api/v1/models/download';

const downloadQuery = queryOptions({
  queryKey: ['download'],
  queryFn: () => api<DownloadState>(PATH),
  refetchInterval: ({ state }) => state.data?.status === 'downloading' && 500,
});

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

export function ThisComputer({ download }: { download: DownloadState }) {
  const t = useTranslations('setup.embedded');
  const client = useQueryClient();
  const { status, stage, bytes, totalBytes, errorDetail } = download;
  const [source, setSource] = useState(download.source);
  const busy = status === 'downloading';
  const unfinished = bytes > 0 && bytes < totalBytes && status !== 'done' && source === download.source;
  const toggle = useMutation({
    mutationFn: () => api<DownloadState>(PATH, busy ? { method: 'DELETE' } : { json: { source } }),
    onSuccess: (state) => client.setQueryData(downloadQuery.queryKey, state),
  });
  const failure = toggle.error ?? errorDetail;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    toggle.mutate();
  }

  return (
    <form onSubmit={submit} className="grid gap-3">
      <TextField
        label={t('source')}
        required
        disabled={busy}
        value={source}
        onChange={(event) => setSource(event.target.value)}
      />
      {(busy || unfinished) && (
        <div className="grid gap-1.5">
          <Progress aria-label={t('progress')} value={totalBytes ? Math.floor((100 * bytes) / totalBytes) : 0} />
          <p className="text-muted-foreground text-xs tabular-nums">
            {totalBytes
              ? t('amount', { done: megabytes(bytes), total: megabytes(totalBytes) })
              : t(`starting.${stage}`)}
          </p>
        </div>
      )}
      {failure && <ErrorState error={failure} />}
      <div className="flex items-center gap-3">
        <Button type="submit" variant={busy ? 'outline' : 'default'} disabled={toggle.isPending}>
          {busy ? t('pause') : t(unfinished ? 'resume' : 'start')}
        </Button>
        <p role="status" className="text-success">
          {status === 'done' && t('done')}
        </p>
      </div>
    </form>
  );
}

/** Follows the download, and refreshes the models when it ends. */
export function useDownload() {
  const client = useQueryClient();
  const download = useQuery(downloadQuery);
  const done = download.data?.status === 'done';
  useEffect(() => {
    if (done) void client.invalidateQueries(modelsQuery);
  }, [done, client]);
  return download;
}
