import { SearchX } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function NotFound() {
  const t = useTranslations('shell');
  return (
    <div className="pt-[20dvh]">
      <EmptyState icon={SearchX} title={t('notFound.title')} description={t('notFound.description')}>
        <Button asChild>
          <Link href="/">{t('screens.newChat')}</Link>
        </Button>
      </EmptyState>
    </div>
  );
}
