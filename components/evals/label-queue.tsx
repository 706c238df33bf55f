'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Check, Tag, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState } from 'react';
import { api } from '@/components/api';
import { TraceLink } from '@/components/chat/answer-footer';
import { useApi } from '@/components/queries';
import { KeyButton } from '@/components/review/key-button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { TextAreaField } from '@/components/ui/fields';
import { Markdown } from '@/components/ui/markdown';
import { Skeleton } from '@/components/ui/skeleton';
import { useUnsaved } from '@/components/unsaved';
import type { labelQueue, toLabel } from '@/lib/evals/labels/labels';
import { POINTS } from './marks';

const QUEUE = '/api/v1/evals/queue';
const ALL_MET = { answers: true, grounded: true, sound: true, candid: true };

type Shown = Awaited<ReturnType<typeof toLabel>>;

const labelPath = (id: string) => `/api/v1/runs/${encodeURIComponent(id)}/label`;

function Rubric({ run, onDone }: { run: Shown; onDone: () => unknown }) {
  const t = useTranslations('evals');
  const [marks, setMarks] = useState(run.label?.marks ?? ALL_MET);
  const [note, setNote] = useState(run.label?.note ?? '');
  const save = useMutation({
    mutationFn: () => api(labelPath(run.id), { method: 'PUT', json: { marks, note } }),
    onSuccess: onDone,
  });
  useUnsaved(
    note !== (run.label?.note ?? '') || POINTS.some((point) => marks[point] !== (run.label?.marks ?? ALL_MET)[point]),
  );
  return (
    <Card className="@3xl:sticky top-4 space-y-3">
      <p className="text-muted-foreground text-xs">{t('labels.hint')}</p>
      {POINTS.map((point, index) => (
        <div key={point} className="flex items-center justify-between gap-3">
          <span id={point}>{t(`rubric.${point}.question`)}</span>
          <KeyButton
            letter={String(index + 1)}
            variant="outline"
            role="switch"
            aria-checked={marks[point]}
            aria-labelledby={point}
            className="w-24 text-destructive aria-checked:text-success"
            onClick={() => setMarks({ ...marks, [point]: !marks[point] })}
          >
            {marks[point] ? <Check /> : <X />}
            {t(marks[point] ? 'labels.yes' : 'labels.no')}
          </KeyButton>
        </div>
      ))}
      <TextAreaField
        label={t('thumbs.note')}
        value={note}
        maxLength={2000}
        onChange={(event) => setNote(event.target.value)}
      />
      {save.error && <ErrorState error={save.error} />}
      <div className="flex justify-end gap-2">
        <KeyButton letter="j" variant="outline" onClick={onDone}>
          {t('labels.skip')}
        </KeyButton>
        <KeyButton letter="s" disabled={save.isPending} onClick={() => save.mutate()}>
          {t('labels.save')}
        </KeyButton>
      </div>
    </Card>
  );
}

export function LabelQueue() {
  const t = useTranslations('evals.labels');
  const client = useQueryClient();
  const [chosen, choose] = useQueryState('run');
  const [passed, setPassed] = useState<string[]>([]);
  const queue = useApi<Awaited<ReturnType<typeof labelQueue>>>(QUEUE, { refetchOnWindowFocus: false });
  const id = chosen ?? queue.data?.ids.find((each) => !passed.includes(each));
  const run = useApi<Shown>(labelPath(id ?? ''), { queryKey: [QUEUE, id], enabled: Boolean(id), gcTime: 0 });
  async function next(done: string) {
    await client.invalidateQueries({ queryKey: [QUEUE], exact: true });
    setPassed([...passed, done]);
    await choose(null);
  }
  const failed = [queue, run].find(({ isLoadingError }) => isLoadingError);
  if (failed?.error) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  if (queue.data && !id) return <EmptyState icon={Tag} title={t('none')} description={t('noneHint')} />;
  if (!run.data) return <Skeleton className="h-64" />;
  const shown = run.data;
  return (
    <div className="grid @3xl:grid-cols-[minmax(0,1fr)_24rem] items-start gap-4">
      <article className="min-w-0 space-y-3">
        <div className="flex items-center justify-between text-muted-foreground text-xs">
          <span role="status">{t('waiting', { count: queue.data?.waiting ?? 0 })}</span>
          <TraceLink runId={shown.id} />
        </div>
        <h2 className="wrap-anywhere line-clamp-6 whitespace-pre-wrap font-semibold text-base">{shown.message}</h2>
        <Markdown>{shown.answer ?? ''}</Markdown>
        <h3 className="font-medium text-xs">{t('record')}</h3>
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-muted p-3 text-xs">{shown.record}</pre>
      </article>
      <Rubric key={shown.id} run={shown} onDone={() => next(shown.id)} />
    </div>
  );
}
