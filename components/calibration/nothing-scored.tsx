import { Crosshair, SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { BACKTESTS, type Backtest, NO_SLICE, type Scored, useChange, useSlice } from './calibration-api';

export function NothingScored({ slice }: { slice: Scored['slice'] }) {
  const t = useTranslations('calibration.empty');
  const [, setSlice] = useSlice();
  const sample = useChange(async () => {
    const { id } = await api<Backtest>(BACKTESTS, { json: {} });
    await setSlice({ ...NO_SLICE, kind: 'backtest', backtestId: id });
  });
  if (Object.keys(slice).length > 1) {
    return (
      <EmptyState icon={SearchX} title={t('noMatch')}>
        <Button variant="outline" onClick={() => setSlice(null)}>
          {t('clear')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <>
      <EmptyState icon={Crosshair} title={t(slice.kind)} description={t('hint')}>
        <Button disabled={sample.isPending} onClick={() => sample.mutate()}>
          {t('sample')}
        </Button>
      </EmptyState>
      {sample.error && <ErrorState error={sample.error} />}
    </>
  );
}
