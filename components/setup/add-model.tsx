'use client';

import { queryOptions, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Cpu, KeyRound, Server } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Tabs } from 'radix-ui';
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react';
import { ApiError, api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { Progress } from '@/components/ui/progress';
import { Skeleton } from '@/components/ui/skeleton';
import type { DownloadState } from '@/lib/agent/models/embedded/download';
import { modelsQuery, useConnect } from './queries';

const PATH = '/api/v1/models/download';

const downloadQuery = queryOptions({
  queryKey: ['download'],
  queryFn: () => api<DownloadState>(PATH),
  refetchInterval: ({ state }) => state.data?.status === 'downloading' && 500,
});

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

function ThisComputer({ download }: { download: DownloadState }) {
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
function useDownload() {
  const client = useQueryClient();
  const download = useQuery(downloadQuery);
  const done = download.data?.status === 'done';
  useEffect(() => {
    if (done) void client.invalidateQueries(modelsQuery);
  }, [done, client]);
  return download;
}

type Props = { provider: string; aside?: ReactNode; children: ReactNode };

/** Sends its named inputs, but for the empty ones, to be tested and saved. */
function ConnectForm({ provider, aside, children }: Props) {
  const t = useTranslations('setup');
  const connect = useConnect(provider);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const filled = [...new FormData(form)].filter(([, value]) => String(value).trim());
    connect.mutate(Object.fromEntries(filled), { onSuccess: () => form.reset() });
  }

  // With `post`, a form sent before the page's script has loaded does not put the key in the address.
  return (
    <form method="post" onSubmit={submit} className="grid gap-3">
      {children}
      {connect.error && <ErrorState error={connect.error} />}
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" disabled={connect.isPending}>
          {t(connect.isPending ? 'testing' : 'connect')}
        </Button>
        <p role="status" className="flex-1 text-success">
          {connect.isSuccess && t('connected')}
        </p>
        {aside}
      </div>
    </form>
  );
}

const HOSTED = {
  anthropic: { name: 'Anthropic', keys: 'https://platform.claude.com/settings/keys' },
  openai: { name: 'OpenAI', keys: 'https://platform.openai.com/api-keys' },
  google: { name: 'Google', keys: 'https://aistudio.google.com/apikey' },
  deepseek: { name: 'DeepSeek', keys: 'https://platform.deepseek.com/api_keys' },
  openrouter: { name: 'OpenRouter', keys: 'https://openrouter.ai/settings/keys' },
};

function PasteKey() {
  const t = useTranslations('setup.key');
  const [provider, setProvider] = useState<keyof typeof HOSTED>('anthropic');
  // Kept here, so that a key pasted before its provider is chosen stays.
  const [apiKey, setApiKey] = useState('');
  const { name, keys } = HOSTED[provider];
  const link = (
    <a href={keys} target="_blank" rel="noreferrer" className="text-primary text-xs hover:underline">
      {t('get', { provider: name })}
    </a>
  );
  return (
    <div className="grid gap-3" onReset={() => setApiKey('')}>
      <ChoiceField label={t('provider')} value={provider} options={HOSTED} onChange={setProvider} />
      <ConnectForm key={provider} provider={provider} aside={link}>
        <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
          <TextField
            label={t('apiKey')}
            name="apiKey"
            type="password"
            autoComplete="new-password"
            required
            value={apiKey}
            onChange={(event) => setApiKey(event.target.value)}
          />
          <TextField label={t('model')} name="model" placeholder={t('modelHint')} />
        </div>
      </ConnectForm>
    </div>
  );
}

function LocalServer() {
  const t = useTranslations('setup.server');
  const servers = {
    ollama: { name: 'Ollama', url: 'http://127.0.0.1:11434' },
    custom: { name: t('custom'), url: 'http://127.0.0.1:1234/v1' },
  };
  const [provider, setProvider] = useState<keyof typeof servers>('ollama');
  return (
    <div className="grid gap-3">
      <ChoiceField label={t('kind')} value={provider} options={servers} onChange={setProvider} />
      <ConnectForm key={provider} provider={provider}>
        <TextField label={t('url')} name="url" type="url" required defaultValue={servers[provider].url} />
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField label={t('model')} name="model" placeholder={t('modelHint')} />
          {/* Else a browser takes the two fields for a sign-in form, and fills in a saved password. */}
          <TextField label={t('apiKey')} name="apiKey" type="password" autoComplete="new-password" />
        </div>
      </ConnectForm>
    </div>
  );
}

/** The three ways to get a model. */
export function AddModel() {
  const t = useTranslations('setup');
  const { data: download, error, refetch } = useDownload();
  if (error instanceof ApiError && error.status === 403) return <Card>{t('adminOnly')}</Card>;
  if (error && !download) return <ErrorState error={error} onRetry={refetch} />;
  if (!download) return <Skeleton className="h-72" />;

  const ways = [
    { way: 'key', Icon: KeyRound, form: <PasteKey /> },
    { way: 'server', Icon: Server, form: <LocalServer /> },
    { way: 'embedded', Icon: Cpu, form: <ThisComputer download={download} /> },
  ] as const;
  return (
    <Tabs.Root defaultValue={download.status === 'downloading' ? 'embedded' : 'key'} className="grid gap-2">
      <Tabs.List className="grid grid-cols-3 gap-2">
        {ways.map(({ way, Icon }) => (
          <Tabs.Trigger
            key={way}
            value={way}
            className="flex flex-col items-center gap-1.5 rounded-lg border bg-card px-2 py-3 font-medium text-muted-foreground hover:text-foreground data-[state=active]:border-primary data-[state=active]:text-foreground"
          >
            <Icon />
            {t(`${way}.tab`)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {ways.map(({ way, form }) => (
        <Tabs.Content key={way} value={way} asChild>
          <Card className="space-y-3">
            <p className="text-muted-foreground">{t(`${way}.about`)}</p>
            {form}
          </Card>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
