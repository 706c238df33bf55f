'use client';

import { Pencil, Plug, RefreshCw } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { useServerWords } from '@/components/server-words';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { DeleteButton } from '@/components/ui/delete-button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { QueryStatus } from '@/components/ui/query-status';
import type { Page } from '@/lib/base/paging';
import { SERVERS, type Server, ServerForm } from './server-form';

const BADGES = { ready: 'success', failed: 'destructive', unchecked: 'warning', off: 'default' } as const;

function Tools({ server: { name, tools } }: { server: Server }) {
  const t = useTranslations('mcp');
  const inWords = useServerWords();
  return (
    <details>
      <summary className="cursor-pointer">
        {t('tools', { count: tools.filter((tool) => !tool.problem).length })}
      </summary>
      <p className="wrap-anywhere mt-2 text-muted-foreground text-xs">{t('ruleHint', { pattern: `${name}__*` })}</p>
      <ul className="wrap-anywhere mt-1 divide-y text-xs">
        {tools.map((tool) => (
          <li key={tool.name} className="space-y-0.5 py-2">
            <p className="font-medium font-mono">{tool.name}</p>
            <p className="text-muted-foreground">{tool.description}</p>
            {tool.problem && (
              <p className="text-destructive">
                {t('setAside', { problem: inWords(tool.problemDetail ?? tool.problem) })}
              </p>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

function ServerCard({ server }: { server: Server }) {
  const t = useTranslations('mcp');
  const format = useFormatter();
  const { name, config, state, errorDetail, checkedAt } = server;
  const check = useChangeOf(SERVERS, () => api(`${SERVERS}/${name}/check`, { method: 'POST' }));
  const remove = useChangeOf(SERVERS, () => api(`${SERVERS}/${name}`, { method: 'DELETE' }));
  const when = checkedAt && format.dateTime(new Date(checkedAt), { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Card className="space-y-2">
      <div className="flex items-center gap-1">
        <h2 className="wrap-anywhere mr-1 font-medium">{name}</h2>
        <Badge role="status" variant={check.isPending ? 'default' : BADGES[state]} className="mr-auto">
          {check.isPending ? t('connecting') : t(`states.${state}`)}
        </Badge>
        {state !== 'off' && (
          <IconButton label={t('check', { name })} disabled={check.isPending} onClick={() => check.mutate()}>
            <RefreshCw />
          </IconButton>
        )}
        <ServerForm server={server}>
          <IconButton label={t('edit', { name })}>
            <Pencil />
          </IconButton>
        </ServerForm>
        <DeleteButton
          title={t('removeNamed', { name })}
          description={t('removeHint')}
          action={t('remove')}
          onConfirm={remove.mutateAsync}
        />
      </div>
      <div className="wrap-anywhere text-muted-foreground text-xs">
        <p className="font-mono">{config?.url ?? [config?.command, ...(config?.args ?? [])].join(' ')}</p>
        {when && <p>{t('checked', { when })}</p>}
      </div>
      {check.error && <ErrorState error={check.error} />}
      {errorDetail && <ErrorState error={errorDetail} />}
      {(server.tools.length > 0 || state === 'ready') && <Tools server={server} />}
    </Card>
  );
}

export function ServerList() {
  const t = useTranslations('mcp');
  const servers = useApi<Page<Server>>(SERVERS);
  if (!servers.data) return <QueryStatus query={servers} skeleton="h-28" />;
  if (!servers.data.items.length) return <EmptyState icon={Plug} title={t('empty')} description={t('emptyHint')} />;
  return servers.data.items.map((server) => <ServerCard key={server.name} server={server} />);
}
