'use client';

import { useQuery } from '@tanstack/react-query';
import { useMessages, useTranslations } from 'next-intl';
import { parseAsString, useQueryStates } from 'nuqs';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import { Patterns } from './patterns';
import { permissionsQuery } from './queries';
import { ToolTable } from './tool-table';
import { useRoleName } from './use-role-name';

const VIEW = { role: parseAsString.withDefault('*'), q: parseAsString.withDefault('') };

export function ToolRules() {
  const t = useTranslations('permissions');
  const roleName = useRoleName();
  const reach = new Map(Object.entries(useMessages().permissions.reach));
  const [view, setView] = useQueryStates(VIEW);
  const { data, error, refetch } = useQuery(permissionsQuery);
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-80" />;

  const { rules, tools, roles } = data;
  const role = roles.includes(view.role) ? view.role : '*';
  const own = tools.filter((tool) => role === '*' || tool.roles.includes(role));
  const found = own.filter(({ name }) => name.toLowerCase().includes(view.q.trim().toLowerCase()));
  return (
    <>
      <TitledSection title={t('tools')} description={t('toolsHint')}>
        <div className="grid max-w-md grid-cols-2 gap-2">
          <ChoiceField
            label={t('role')}
            value={role}
            options={Object.fromEntries(roles.map((each) => [each, { name: roleName(each) }]))}
            onChange={(chosen) => setView({ role: chosen })}
          />
          <TextField
            type="search"
            label={t('find')}
            value={view.q}
            onChange={({ target }) => setView({ q: target.value })}
          />
        </div>
        {reach.has(role) && (
          <p className="text-muted-foreground">
            {reach.get(role)} {t('neverMore')}
          </p>
        )}
        {found.length ? (
          <ToolTable tools={found} rules={rules} role={role} />
        ) : (
          <EmptyState title={t(own.length ? 'noMatch' : 'noTools')} />
        )}
      </TitledSection>
      <Patterns tools={own} rules={rules} role={role} />
    </>
  );
}
