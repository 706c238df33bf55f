import { useMutation, useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { api } from '@/components/api';
import { useFigures } from '@/components/traces/use-figures';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { Progress } from '@/components/ui/progress';
import { ArmTable } from './arm-table';
import { EXPERIMENTS, experimentUrl, type Summary } from './evals-api';

const TONES = { running: 'primary', completed: 'default', cancelled: 'warning', failed: 'destructive' } as const;

export function ExperimentCard({ experiment, children }: { experiment: Summary; children?: ReactNode }) {
  const t = useTranslations('evals.experiments');
  const figures = useFigures();
  const client = useQueryClient();
  const { id, status, progress, regressed, errorDetail, leftOut, createdAt } = experiment;
  const verb = status === 'running' ? 'cancel' : 'resume';
  const change = useMutation({
    mutationFn: () => api(`${EXPERIMENTS}/${id}/${verb}`, { method: 'POST' }),
    onSuccess: () => client.invalidateQueries({ queryKey: [EXPERIMENTS] }),
  });
  return (
    <Card className="min-w-0 space-y-2 p-3">
      <div className="flex flex-wrap items-center gap-2 px-3">
        <Link href={experimentUrl(id)} prefetch={false} className="font-medium text-primary hover:underline">
          {figures.time(createdAt)}
        </Link>
        <Badge role="status" variant={TONES[status]}>
          {t(`status.${status}`)}
        </Badge>
        {regressed && <Badge variant="destructive">{t('regressed')}</Badge>}
        <span className="mr-auto text-muted-foreground text-xs tabular-nums">{t('progress', progress)}</span>
        {status !== 'completed' && (
          <Button variant="outline" size="sm" disabled={change.isPending} onClick={() => change.mutate()}>
            {t(verb)}
          </Button>
        )}
        {children}
      </div>
      {status === 'running' && (
        <Progress aria-label={t('status.running')} value={(100 * progress.done) / progress.total} />
      )}
      {errorDetail && <ErrorState error={errorDetail} />}
      {change.error && <ErrorState error={change.error} />}
      <ArmTable arms={experiment.arms} />
      {leftOut.length > 0 && (
        <p className="wrap-anywhere px-3 text-muted-foreground text-xs">
          {t('leftOut', { names: leftOut.join('; ') })}
        </p>
      )}
    </Card>
  );
}
