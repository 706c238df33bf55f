import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useParams, useRouter } from 'next/navigation';
import { useRef, useTransition } from 'react';
import { api } from '@/components/api';
import { SESSIONS } from './queries';
import { useModel } from './use-model';
import { useRunOptions } from './use-run-options';

// `crypto.randomUUID` is missing on plain HTTP, which is how a phone reaches a server at home.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

type Options = { steer?: boolean; onSent?: () => void };

/** Starts a run, and goes to its session if that is a new one. `replaces` makes it a retry or an edit of that run. */
export function useSend({ sessionId, replaces }: { sessionId?: string; replaces?: string } = {}) {
  const router = useRouter();
  const queryClient = useQueryClient();
  const { picked } = useModel();
  const openChat = useParams<{ id?: string }>().id;
  const { mode, asOf, handOver } = useRunOptions(openChat);
  const [leaving, startLeaving] = useTransition();
  // A send whose reply was lost may have been stored. Sent again under the same key, it runs once.
  const unconfirmed = useRef<{ message: string; key: string }>(null);

  const { mutate, isPending, error, reset } = useMutation({
    mutationFn({ message, steer }: Options & { message: string }) {
      if (unconfirmed.current?.message !== message) unconfirmed.current = { message, key: randomKey() };
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      return api<{ sessionId: string }>('/api/v1/runs', {
        // The server gives a retry or an edit the mode of the run that it replaces.
        json: { message, sessionId, replaces, steer, model: picked, timeZone, ...(!replaces && { mode, asOf }) },
        headers: { 'idempotency-key': unconfirmed.current.key },
      });
    },
    onSuccess(run, { onSent }) {
      handOver(run.sessionId);
      unconfirmed.current = null;
      onSent?.();
      void queryClient.invalidateQueries({ queryKey: SESSIONS });
    },
  });

  const sending = isPending || leaving;
  function open(run: { sessionId: string }) {
    if (run.sessionId !== sessionId) startLeaving(() => router.push(`/chat/${run.sessionId}`));
  }
  function send(message: string, options?: Options) {
    if (!sending && message.trim()) mutate({ message: message.trim(), ...options }, { onSuccess: open });
  }
  return { send, sending, error, reset };
}
