'use client';

import { Cpu, KeyRound, Server } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Tabs } from 'radix-ui';
import { ApiError } from '@/components/api';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { LocalServer } from './local-server';
import { PasteKey } from './paste-key';
import { ThisComputer, useDownload } from './this-computer';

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
