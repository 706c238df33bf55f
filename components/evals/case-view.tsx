'use client';

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api, type Json } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { Textarea } from '@/components/ui/input';
import { Skeleton } from '@/components/ui/skeleton';
import type { findCase } from '@/lib/evals/own-cases';
import { CASES } from './evals-api';

type Stored = Json<Awaited<ReturnType<typeof findCase>>>;

export function CaseView({ id }: { id: string }) {
  const t = useTranslations('evals.cases');
  const router = useRouter();
  const client = useQueryClient();
  const path = `${CASES}/${encodeURIComponent(id)}`;
  const { data, error, refetch } = useQuery({ queryKey: [path], queryFn: () => api<Stored>(path) });
  const [draft, setDraft] = useState<string>();
  const save = useMutation({
    mutationFn: () => api<Stored>(path, { method: 'PUT', json: { yaml: draft } }),
    onSuccess: (saved) => client.setQueryData([path], saved),
  });
  async function remove() {
    await api(path, { method: 'DELETE' });
    router.push('/evals/cases');
  }
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-64" />;
  const yaml = draft ?? data.yaml;
  return (
    <article className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="wrap-anywhere mr-auto font-semibold text-base">{data.name}</h2>
        <Button asChild variant="outline">
          <Link href={`/evals?${new URLSearchParams({ filter: data.name })}`}>{t('run')}</Link>
        </Button>
        <ConfirmDialog title={t('delete')} description={t('deleteHint')} action={t('delete')} onConfirm={remove}>
          <Button variant="outline">{t('delete')}</Button>
        </ConfirmDialog>
        <Button disabled={save.isPending || yaml === data.yaml} onClick={() => save.mutate()}>
          {t(save.isSuccess && yaml === data.yaml ? 'saved' : 'save')}
        </Button>
      </div>
      <p className="text-muted-foreground">{t('editHint')}</p>
      {save.error && <ErrorState error={save.error} />}
      <Textarea
        aria-label={t('text')}
        value={yaml}
        wrap="off"
        spellCheck={false}
        onChange={(event) => setDraft(event.target.value)}
        className="field-sizing-fixed h-[60dvh] font-mono md:text-xs"
      />
    </article>
  );
}
