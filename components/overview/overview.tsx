'use client';

import { ChartColumn } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/choice';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { TitledSection } from '@/components/ui/titled-section';
import { RANGE_NAMES, SPLITS } from '@/lib/dashboard/ranges';
import { Breakdown } from './breakdown';
import { Charts } from './charts';
import { useOverview } from './overview-api';
import { Queue } from './queue';
import { Tiles } from './tiles';

const VIEW = {
  range: parseAsStringLiteral(RANGE_NAMES).withDefault('7d'),
  by: parseAsStringLiteral(SPLITS),
  user: parseAsString,
  table: parseAsStringLiteral(SPLITS).withDefault('model'),
};

export function Overview() {
  const t = useTranslations('overview');
  const [{ range, by, user, table }, setView] = useQueryStates(VIEW);
  const { data, error, isPending, refetch } = useOverview({ range, by, user });
  const several = data && data.users.length > 1;
  const among = { from: data?.from, user: several ? data.user : null };
  const shown = data && { overview: data, among };
  return (
    <Screen width="full">
      <PageHeader title={t('title')} description={t('description')}>
        {several && (
          <Choice
            label={t('filter.user')}
            className="max-w-44"
            value={user === 'all' ? null : user}
            options={[[null, t('value.user.all')], ...data.users.map(({ id, name }) => [id, name] as const)]}
            onChange={(user) => setView({ user })}
          />
        )}
        <Choice
          label={t('range.label')}
          value={range}
          options={RANGE_NAMES.map((name) => [name, t(`range.${name}`)])}
          onChange={(range) => setView({ range })}
        />
      </PageHeader>
      <Queue user={user} shownUser={among.user} />
      {error && <ErrorState error={error} onRetry={refetch} />}
      {isPending && ['h-20', 'h-52', 'h-56'].map((height) => <Skeleton key={height} className={height} />)}
      {data?.complete === false && <p className="text-warning">{t('behind')}</p>}
      {data?.breakdowns.role.length === 0 && (
        <EmptyState icon={ChartColumn} title={t('none')} description={t('noneHint')}>
          <Button asChild>
            <Link href="/">{t('ask')}</Link>
          </Button>
        </EmptyState>
      )}
      {shown && data.breakdowns.role.length > 0 && (
        <>
          <Tiles {...shown} />
          <TitledSection
            title={t('overTime')}
            aside={
              <Choice
                label={t('split')}
                value={by}
                options={[[null, t('unsplit')], ...SPLITS.map((name) => [name, t(`by.${name}`)] as const)]}
                onChange={(by) => setView({ by })}
              />
            }
          >
            <Charts {...shown} />
          </TitledSection>
          <Tabs value={table} onValueChange={(name) => setView({ table: VIEW.table.parse(name) })}>
            <TabsList>
              {SPLITS.map((name) => (
                <TabsTrigger key={name} value={name}>
                  {t(`by.${name}`)}
                </TabsTrigger>
              ))}
            </TabsList>
            <TabsContent value={table} className="pt-1">
              <Breakdown key={table} name={table} {...shown} />
            </TabsContent>
          </Tabs>
          <div className="grid @4xl:grid-cols-3 gap-x-6 gap-y-5 @4xl:*:first:col-span-2">
            {(['tool', 'cause', 'route', 'stopReason', 'compaction'] as const).map((name) => (
              <TitledSection key={name} title={t(`section.${name}`)}>
                <Breakdown name={name} {...shown} />
              </TitledSection>
            ))}
          </div>
        </>
      )}
    </Screen>
  );
}
