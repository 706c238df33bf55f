'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useEffect } from 'react';
import { ApiError, api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { destinationOf, tokenIn } from './destination';

export function SignInForm() {
  const t = useTranslations('signIn');
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (token: string) => api('/api/sign-in', { json: { token } }),
    onSuccess: () => location.replace(destinationOf(location.href)),
  });

  useEffect(() => {
    function signInFromLink() {
      const token = tokenIn(location.href);
      if (!token) return;
      history.replaceState(history.state, '', location.pathname + location.search);
      mutate(token);
    }
    signInFromLink();
    // Pasting the link into a tab that already shows this page changes only the hash.
    addEventListener('hashchange', signInFromLink);
    return () => removeEventListener('hashchange', signInFromLink);
  }, [mutate]);

  function submit(form: FormData) {
    const text = String(form.get('token')).trim();
    mutate(tokenIn(text) ?? text);
  }

  const refused = error instanceof ApiError && error.status === 401;
  const busy = isPending || isSuccess;
  return (
    <form action={submit} className="space-y-3">
      <label htmlFor="token" className="mb-1.5 block font-medium">
        {t('token')}
      </label>
      <Input id="token" name="token" type="password" autoComplete="current-password" required className="h-9" />
      {error && <ErrorState error={refused ? new Error(t('refused')) : error} />}
      <Button type="submit" disabled={busy} className="h-9 w-full">
        {t(busy ? 'signingIn' : 'title')}
      </Button>
    </form>
  );
}
