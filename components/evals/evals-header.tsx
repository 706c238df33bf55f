'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useUser } from '@/components/shell/user';
import { PageHeader } from '@/components/ui/page-header';

const PAGES = ['experiments', 'cases', 'labels', 'judge'] as const;
const FOR_MEMBERS = ['labels', 'judge'] as const;

export function EvalsHeader() {
  const t = useTranslations('evals');
  const pages = useUser().role === 'admin' ? PAGES : FOR_MEMBERS;
  const current = usePathname().split('/')[2] ?? 'experiments';
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      <nav aria-label={t('title')} className="flex gap-4 border-b">
        {pages.map((name) => (
          <Link
            key={name}
            href={name === 'experiments' ? '/evals' : `/evals/${name}`}
            prefetch={false}
            aria-current={name === current ? 'page' : undefined}
            className="border-transparent border-b-2 py-2 font-medium text-muted-foreground hover:text-foreground aria-[current]:border-primary aria-[current]:text-foreground"
          >
            {t(`${name}.title`)}
          </Link>
        ))}
      </nav>
    </>
  );
}
