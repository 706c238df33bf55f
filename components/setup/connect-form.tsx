import { useTranslations } from 'next-intl';
import type { ReactNode, SubmitEvent } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { useConnect } from './queries';

type Props = { provider: string; aside?: ReactNode; children: ReactNode };

/** Sends its named inputs, but for the empty ones, to be tested and saved. */
export function ConnectForm({ provider, aside, children }: Props) {
  const t = useTranslations('setup');
  const connect = useConnect(provider);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const filled = [...new FormData(form)].filter(([, value]) => String(value).trim());
    connect.mutate(Object.fromEntries(filled), { onSuccess: () => form.reset() });
  }

  // With `post`, a form sent before the page's script has loaded does not put the key in the address.
  return (
    <form method="post" onSubmit={submit} className="grid gap-3">
      {children}
      {connect.error && <ErrorState error={connect.error} />}
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" disabled={connect.isPending}>
          {t(connect.isPending ? 'testing' : 'connect')}
        </Button>
        <p role="status" className="flex-1 text-success">
          {connect.isSuccess && t('connected')}
        </p>
        {aside}
      </div>
    </form>
  );
}
