import { useTranslations } from 'next-intl';
import { Logo } from '@/components/shell/logo';
import { Preferences } from '@/components/shell/preferences';
import { SignInForm } from '@/components/sign-in/sign-in-form';

export default function SignInPage() {
  const t = useTranslations('signIn');
  return (
    <main className="mx-auto max-w-sm space-y-5 px-4 pt-[18dvh]">
      <div className="flex items-center justify-between">
        <Logo />
        <Preferences />
      </div>
      <h1 className="font-semibold text-xl tracking-tight">{t('title')}</h1>
      <SignInForm />
    </main>
  );
}
