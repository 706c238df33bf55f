'use client';

import { Briefcase, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsString, useQueryStates } from 'nuqs';
import { useStored } from '@/components/chat/use-stored';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField } from '@/components/ui/fields';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { Outages } from '@/components/widgets/widget-card';
import { ImportDialog } from './import-dialog';
import { Exposure, Risk, Totals } from './overview';
import { usePortfolio } from './portfolio-api';
import { PositionDialog } from './position-dialog';
import { PositionTable, Unpriced } from './position-table';

const CURRENCIES = ['USD', 'EUR', 'GBP', 'CNY', 'HKD', 'JPY', 'CHF', 'CAD', 'AUD', 'SGD', 'INR'];
// A select's item cannot have an empty value, and no account's name begins with a space.
const ALL = ' all';

const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, { name }]));

function Holdings() {
  const t = useTranslations('holdings');
  const [usual, setUsual] = useStored('localStorage', 'finbayes-currency');
  const [chosen, choose] = useQueryStates({ currency: parseAsString, account: parseAsString });
  const { data, error, refetch, isPlaceholderData } = usePortfolio({
    currency: chosen.currency ?? usual,
    account: chosen.account ?? undefined,
  });
  if (error)
    return <ErrorState error={error} onRetry={() => (chosen.account || chosen.currency ? choose(null) : refetch())} />;
  if (!data) return <Skeleton className="h-64" />;
  if (data.accounts.length === 0)
    return <EmptyState icon={Briefcase} title={t('empty')} description={t('emptyHint')} />;

  function chooseCurrency(currency: string) {
    setUsual(currency);
    void choose({ currency });
  }
  return (
    <div className="space-y-5" aria-busy={isPlaceholderData}>
      <div className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-64 flex-1">
          <Totals portfolio={data} />
        </div>
        <div className="flex gap-2">
          {data.accounts.length > 1 && (
            <ChoiceField
              label={t('position.account')}
              value={chosen.account ?? ALL}
              options={{ [ALL]: { name: t('allAccounts') }, ...named(data.accounts.filter(Boolean)) }}
              onChange={(account) => choose({ account: account === ALL ? null : account })}
            />
          )}
          <ChoiceField
            label={t('shownIn')}
            value={data.currency}
            options={named([...CURRENCIES, data.currency, ...data.byCurrency.map(({ name }) => name)])}
            onChange={chooseCurrency}
          />
        </div>
      </div>
      <Outages causes={data.outagesDetail} />
      <Unpriced portfolio={data} />
      <PositionTable portfolio={data} />
      {data.positions.length > 0 && (
        <div className="grid items-start gap-4 md:grid-cols-2">
          <Exposure portfolio={data} />
          <Risk portfolio={data} />
        </div>
      )}
    </div>
  );
}

export function PortfolioView() {
  const t = useTranslations('holdings');
  return (
    <Screen width="wide">
      <PageHeader title={t('title')} description={t('description')}>
        <ImportDialog />
        <PositionDialog
          trigger={
            <Button>
              <Plus /> {t('position.add')}
            </Button>
          }
        />
      </PageHeader>
      <Holdings />
    </Screen>
  );
}
