'use client';

import { Plus } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsBoolean, useQueryState } from 'nuqs';
import { useApi } from '@/components/queries';
import { ReviewBadge } from '@/components/review/from-review';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import type { Page } from '@/lib/base/paging';
import { SkillEditor } from './skill-editor';
import { SkillSwitch, SourceBadge } from './skill-state';
import { SKILLS, type Summary } from './skills-api';

function SkillList() {
  const t = useTranslations('skills');
  const query = useApi<Page<Summary>>(SKILLS);
  if (query.error || !query.data) return <QueryStatus query={query} skeleton="h-48" />;
  return (
    <>
      <ul className="divide-y rounded-lg border bg-card">
        {query.data.items.map((skill) => (
          <li key={skill.name} className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 px-3 py-2.5">
            <Link href={`/skills/${skill.name}`} prefetch={false} className="wrap-anywhere group space-y-0.5">
              <p>
                <span className="mr-2 font-medium group-hover:underline">{skill.name}</span>
                <SourceBadge skill={skill} /> <ReviewBadge made={skill.version} />
              </p>
              <p className="line-clamp-3 text-muted-foreground">{skill.description}</p>
            </Link>
            <SkillSwitch skill={skill} />
          </li>
        ))}
      </ul>
      {query.data.items.every(({ source }) => source === 'built-in') && (
        <p className="text-muted-foreground">{t('noneOwn')}</p>
      )}
    </>
  );
}

export function Skills() {
  const t = useTranslations('skills');
  const router = useRouter();
  const [adding, setAdding] = useQueryState('new', parseAsBoolean.withOptions({ history: 'push' }));
  if (adding) {
    return (
      <>
        <PageHeader title={t('new')} description={t('newHint')} />
        <SkillEditor onSaved={(name) => router.replace(`/skills/${name}`)} onCancel={() => setAdding(null)} />
      </>
    );
  }
  return (
    <>
      <PageHeader title={t('title')} description={t('description')}>
        <Button onClick={() => setAdding(true)}>
          <Plus />
          {t('new')}
        </Button>
      </PageHeader>
      <SkillList />
    </>
  );
}
