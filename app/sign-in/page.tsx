import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Logo } from '@/components/shell/logo';
import { Preferences } from '@/components/shell/preferences';
import { SignInForm } from '@/components/sign-in/sign-in-form';

const code = (text: ReactNode) => <code className="rounded bg-muted px-1 py-0.5 text-foreground text-xs">{text}</code>;

export default function SignInPage() {
  const t = useTranslations('signIn');
  return (
    <main className="mx-auto max-w-sm space-y-5 px-4 pt-[18dvh]">
      <div className="flex items-center justify-between">
        <Logo />
        <Preferences />
      </div>
      <div className="space-y-2 leading-relaxed">
        <h1 className="font-semibold text-xl tracking-tight">{t('title')}</h1>
        <p className="text-muted-foreground">{t('link')}</p>
        <p className="text-muted-foreground">{t.rich('file', { code })}</p>
      </div>
      <SignInForm />
    </main>
  );
}
