import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ScreenTabs } from '@/components/shell/screen-tabs';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('evals.title');

export default function EvalsLayout({ children }: { children: ReactNode }) {
  const t = useTranslations('evals');
  return (
    <Screen width="wide">
      <PageHeader title={t('title')} description={t('about')} />
      <ScreenTabs />
      {children}
    </Screen>
  );
}
