'use client';

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { MessageSquarePlus, ThumbsDown, ThumbsUp } from 'lucide-react';
import { useParams } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { TextAreaField } from '@/components/ui/fields';
import { FormDialog } from '@/components/ui/form-dialog';
import { IconButton } from '@/components/ui/icon-button';
import type { Page } from '@/lib/base/paging';
import { FEEDBACK } from './evals-api';

type Given = { isGood: boolean | null; note?: string };

/** A thumb for an answer in the chat, and then a note. All the answers of a chat share one request. */
export function Thumbs({ runId }: { runId: string }) {
  const t = useTranslations('evals.thumbs');
  const client = useQueryClient();
  const sessionId = useParams<{ id?: string }>().id;
  const queryKey = [FEEDBACK, sessionId];
  const { data } = useQuery({
    queryKey,
    queryFn: () => api<Page<Given & { runId: string }>>(FEEDBACK, { query: { sessionId, limit: 500 } }),
    staleTime: 60_000,
  });
  const { isGood = null, note } = data?.items.find((item) => item.runId === runId) ?? {};
  async function save(json: Given) {
    await api(`/api/v1/runs/${runId}/feedback`, { method: 'PUT', json });
    await client.invalidateQueries({ queryKey });
  }
  const rate = useMutation({ mutationFn: (good: boolean) => save({ isGood: good === isGood ? null : good, note }) });
  return (
    <>
      {[true, false].map((good) => (
        <IconButton
          key={String(good)}
          label={t(good ? 'good' : 'bad')}
          aria-pressed={isGood === good}
          className="aria-pressed:bg-primary/10 aria-pressed:text-primary"
          onClick={() => rate.isPending || rate.mutate(good)}
        >
          {good ? <ThumbsUp /> : <ThumbsDown />}
        </IconButton>
      ))}
      {isGood !== null && (
        <FormDialog
          trigger={
            <Button variant="ghost" size="sm">
              <MessageSquarePlus />
              {t(note ? 'editNote' : 'addNote')}
            </Button>
          }
          title={t('addNote')}
          description={t('noteHint')}
          action={t('save')}
          onSubmit={(fields) => save({ isGood, note: fields.note })}
        >
          <TextAreaField label={t('note')} name="note" defaultValue={note} maxLength={2000} />
        </FormDialog>
      )}
      {rate.error && <ErrorState error={rate.error} />}
    </>
  );
}
