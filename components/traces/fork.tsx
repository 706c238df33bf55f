import { useQuery } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { modelsQuery } from '@/components/setup/queries';
import { Button } from '@/components/ui/button';
import { TextAreaField, TextField } from '@/components/ui/fields';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Page } from '@/lib/base/paging';
import type { Run } from '@/lib/log/runs';
import { Section } from './section';
import { Status } from './status';

export const compareUrl = (original: string, fork: string): string => `/traces/${original}/compare/${fork}`;

function ModelOptions() {
  const models = useQuery(modelsQuery).data?.items ?? [];
  return (
    <datalist id="models">
      {models.map(({ id }) => (
        <option key={id} value={id} />
      ))}
    </datalist>
  );
}

export function ForkButton({ run, step, lastStep }: { run: Run; step: number; lastStep: number }) {
  const t = useTranslations('traces.fork');
  const router = useRouter();
  async function fork({ step, model, message }: Record<string, string | undefined>) {
    const json = { step: Number(step), model: model?.trim() || undefined, message: message?.trim() || undefined };
    const { id } = await api<{ id: string }>(`/api/v1/runs/${run.id}/fork`, { json });
    router.push(compareUrl(run.id, id));
  }
  const trigger = (
    <Button variant="outline" size="sm">
      <GitFork />
      <span className="@max-md:sr-only">{t('title')}</span>
    </Button>
  );
  return (
    <FormDialog trigger={trigger} title={t('title')} description={t('about')} action={t('start')} onSubmit={fork}>
      <div className="grid grid-cols-[5rem_1fr] gap-2">
        <TextField label={t('step')} name="step" type="number" required min={1} max={lastStep} defaultValue={step} />
        <TextField label={t('model')} name="model" list="models" placeholder={run.model ?? ''} />
      </div>
      <ModelOptions />
      <TextAreaField label={t('message')} name="message" placeholder={t('messageHint')} />
    </FormDialog>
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
