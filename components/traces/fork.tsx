import { useMutation, useQuery } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import type { FormEvent } from 'react';
import { api } from '@/components/api';
import { modelsQuery } from '@/components/setup/queries';
import { Button } from '@/components/ui/button';
import {
  Dialog,
  DialogContent,
  DialogDescription,
  DialogFooter,
  DialogTitle,
  DialogTrigger,
} from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { TextAreaField, TextField } from '@/components/ui/fields';
import type { Run } from '@/lib/log/runs';
import type { Page } from '@/lib/paging';
import { Section } from './section';
import { Status } from './status';

export const compareUrl = (original: string, fork: string): string => `/traces/${original}/compare/${fork}`;

function ForkForm({ run, step, lastStep }: { run: Run; step: number; lastStep: number }) {
  const t = useTranslations('traces.fork');
  const router = useRouter();
  const models = useQuery(modelsQuery).data?.items ?? [];
  const fork = useMutation({
    mutationFn: (json: object) => api<{ id: string }>(`/api/v1/runs/${run.id}/fork`, { json }),
    onSuccess: ({ id }) => router.push(compareUrl(run.id, id)),
  });
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const given = (name: string) => String(form.get(name)).trim() || undefined;
    fork.mutate({ step: Number(given('step')), model: given('model'), message: given('message') });
  }
  return (
    <form onSubmit={submit} className="space-y-3">
      <div className="grid grid-cols-[5rem_1fr] gap-2">
        <TextField label={t('step')} name="step" type="number" required min={1} max={lastStep} defaultValue={step} />
        <TextField label={t('model')} name="model" list="models" placeholder={run.model ?? ''} />
      </div>
      <datalist id="models">
        {models.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <TextAreaField label={t('message')} name="message" placeholder={t('messageHint')} />
      {fork.error && <ErrorState error={fork.error} />}
      <DialogFooter>
        <Button type="submit" disabled={fork.isPending || fork.isSuccess}>
          {t('start')}
        </Button>
      </DialogFooter>
    </form>
  );
}

export function ForkButton(props: { run: Run; step: number; lastStep: number }) {
  const t = useTranslations('traces.fork');
  return (
    <Dialog>
      <DialogTrigger asChild>
        <Button variant="outline" size="sm">
          <GitFork />
          <span className="@max-md:sr-only">{t('title')}</span>
        </Button>
      </DialogTrigger>
      <DialogContent>
        <DialogTitle>{t('title')}</DialogTitle>
        <DialogDescription>{t('about')}</DialogDescription>
        <ForkForm {...props} />
      </DialogContent>
    </Dialog>
  );
}

export function Forks({ runId }: { runId: string }) {
  const t = useTranslations('traces.fork');
  const { data } = useQuery({
    queryKey: ['traces', 'forks', runId],
    queryFn: () => api<Page<Run>>(`/api/v1/runs/${runId}/forks`),
  });
  if (!data?.items.length) return null;
  return (
    <Section name="forks">
      {data.items.map(({ id, fork, model, status }) => (
        <Link
          key={id}
          href={compareUrl(runId, id)}
          prefetch={false}
          className="flex items-center justify-between gap-2 hover:underline"
        >
          <span className="truncate">{t('item', { step: fork?.step ?? 1, model: model ?? '' })}</span>
          <Status status={status} />
        </Link>
      ))}
    </Section>
  );
}
