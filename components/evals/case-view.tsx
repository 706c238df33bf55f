'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type MouseEvent, useState } from 'react';
import { api, type Json } from '@/components/api';
import { useApi } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { Textarea } from '@/components/ui/input';
import { QueryStatus } from '@/components/ui/query-status';
import { useUnsaved } from '@/components/unsaved';
import type { findCase } from '@/lib/evals/own-cases';
import { CASES } from './evals-api';

type Stored = Json<Awaited<ReturnType<typeof findCase>>>;

const runUrl = ({ name }: Stored) => `/evals?${new URLSearchParams({ filter: name })}`;

export function CaseView({ id }: { id: string }) {
  const t = useTranslations('evals.cases');
  const router = useRouter();
  const client = useQueryClient();
  const path = `${CASES}/${encodeURIComponent(id)}`;
  const query = useApi<Stored>(path);
  const [draft, setDraft] = useState<string>();
  const save = useMutation({
    mutationFn: (yaml: string) => api<Stored>(path, { method: 'PUT', json: { yaml } }),
    onSuccess(saved, sent) {
      client.setQueryData([path], saved);
      setDraft((typed) => (typed === sent ? undefined : typed));
    },
  });
  const isEdited = draft !== undefined && draft !== query.data?.yaml;
  useUnsaved(isEdited);
  async function remove() {
    await api(path, { method: 'DELETE' });
    router.push('/evals/cases');
  }
  if (!query.data) return <QueryStatus query={query} skeleton="h-64" />;
  const yaml = draft ?? query.data.yaml;
  function saveFirst(event: MouseEvent) {
    if (!isEdited) return;
    event.preventDefault();
    save.mutate(yaml, { onSuccess: (saved) => router.push(runUrl(saved)) });
  }
  return (
    <article className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="wrap-anywhere mr-auto font-semibold text-base">{query.data.name}</h2>
        <Button asChild variant="outline">
          <Link href={runUrl(query.data)} onClick={saveFirst} data-saves>
            {t('run')}
          </Link>
        </Button>
        <ConfirmDialog title={t('delete')} description={t('deleteHint')} action={t('delete')} onConfirm={remove}>
          <Button variant="outline">{t('delete')}</Button>
        </ConfirmDialog>
        <Button disabled={save.isPending || !isEdited} onClick={() => save.mutate(yaml)}>
          {t(save.isSuccess && !isEdited ? 'saved' : 'save')}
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
