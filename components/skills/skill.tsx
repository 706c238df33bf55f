'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Pencil, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsBoolean, parseAsString, useQueryStates } from 'nuqs';
import { api } from '@/components/api';
import { FromReview } from '@/components/review/from-review';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import { SkillEditor } from './skill-editor';
import { SkillFiles } from './skill-files';
import { SkillSwitch, SourceBadge } from './skill-state';
import { type Detail, SKILLS } from './skills-api';
import { Versions } from './versions';

const VIEW = { edit: parseAsBoolean, version: parseAsString };

function DeleteSkill({ skill: { name, source } }: { skill: Detail }) {
  const t = useTranslations('skills');
  const router = useRouter();
  return (
    <ConfirmDialog
      title={t('deleteTitle', { name })}
      description={t('deleteHint', { source })}
      action={t('delete')}
      onConfirm={() => api(`${SKILLS}/${name}`, { method: 'DELETE' }).then(() => router.replace('/skills'))}
    >
      <Button variant="outline">
        <Trash2 />
        {t('delete')}
      </Button>
    </ConfirmDialog>
  );
}

export function Skill({ name }: { name: string }) {
  const t = useTranslations('skills');
  const [{ edit, version }, setView] = useQueryStates(VIEW);
  const query = useQuery({
    queryKey: [SKILLS, name, version],
    queryFn: () => api<Detail>(`${SKILLS}/${name}`, { query: { version } }),
    placeholderData: keepPreviousData,
    // An edit must not begin from a copy that was kept from an earlier visit.
    gcTime: 0,
  });
  const skill = query.data;
  const failure = query.error && <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!skill) return failure || <Skeleton className="h-64" />;
  if (edit) {
    const close = () => setView(null);
    return (
      <>
        <PageHeader title={name} description={t(skill.version ? 'editHint' : 'overrideHint')} />
        <SkillEditor skill={skill} onSaved={close} onCancel={close} />
      </>
    );
  }
  return (
    <>
      <PageHeader
        title={
          <span className="flex flex-wrap items-center gap-2">
            {name} <SourceBadge skill={skill} /> <FromReview made={version ?? skill.version} />
          </span>
        }
      >
        <SkillSwitch skill={skill} />
        <Button variant="outline" disabled={query.isPlaceholderData} onClick={() => setView({ edit: true })}>
          <Pencil />
          {t('edit')}
        </Button>
        {skill.version && <DeleteSkill skill={skill} />}
      </PageHeader>
      {failure}
      {skill.version && (
        <Versions
          skill={skill}
          shown={version ?? skill.version}
          loading={query.isPlaceholderData}
          onShow={(id) => setView({ version: id })}
        />
      )}
      <SkillFiles files={skill.files} />
    </>
  );
}
