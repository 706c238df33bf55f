'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { Pencil, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useFormatter, useTranslations } from 'next-intl';
import { parseAsBoolean, parseAsString, useQueryState, useQueryStates } from 'nuqs';
import { api } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import { FromReview } from '@/components/review/from-review';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/choice';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyButton } from '@/components/ui/copy-button';
import { ErrorState } from '@/components/ui/error-state';
import { MarkdownFile, PLAIN } from '@/components/ui/markdown-file';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE } from '@/lib/agent/skills/skill-files';
import { SkillEditor } from './skill-editor';
import { SkillSwitch, SourceBadge } from './skill-state';
import { type Detail, SKILLS } from './skills-api';

function Content({ path, content }: SkillFile) {
  return path.endsWith('.md') ? <MarkdownFile content={content} /> : <pre className={PLAIN}>{content}</pre>;
}

function SkillFiles({ files }: { files: SkillFile[] }) {
  const [chosen, choose] = useQueryState('file', { defaultValue: MAIN_FILE });
  const file = files.find(({ path }) => path === chosen) ?? files[0];
  if (!file) return null;
  // A tab's value becomes part of an element's id, which can hold no space.
  const tabOf = ({ path }: SkillFile) => encodeURIComponent(path);
  return (
    <Tabs value={tabOf(file)} onValueChange={(tab) => choose(decodeURIComponent(tab))}>
      <div className="flex items-center">
        <TabsList className="flex-1">
          {files.map((each) => (
            <TabsTrigger key={each.path} value={tabOf(each)}>
              {each.path}
            </TabsTrigger>
          ))}
        </TabsList>
        <CopyButton text={file.content} />
      </div>
      <TabsContent value={tabOf(file)} className="space-y-4">
        <Content {...file} />
      </TabsContent>
    </Tabs>
  );
}

type VersionsProps = {
  skill: Detail;
  shown: string;
  /** The skill's files are still those of another version. */
  loading: boolean;
  onShow: (id: string | null) => void;
};

function Versions({ skill: { name, version, versions, files }, shown, loading, onShow }: VersionsProps) {
  const t = useTranslations('skills');
  const format = useFormatter();
  const restore = useChangeOf(SKILLS, () =>
    api(`${SKILLS}/${name}`, { method: 'PUT', json: { files, basedOn: version } }),
  );
  const options = versions.map(({ id, number, createdAt }) => {
    const time = format.dateTime(new Date(createdAt), { dateStyle: 'medium', timeStyle: 'short' });
    return [id, `${t(id === version ? 'versionInUse' : 'version', { number })} · ${time}`] as const;
  });
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Choice
        label={t('versions')}
        value={shown}
        options={options}
        onChange={(id) => onShow(id === version ? null : id)}
      />
      {shown !== version && (
        <Button
          disabled={loading || restore.isPending}
          onClick={() => restore.mutate(undefined, { onSuccess: () => onShow(null) })}
        >
          {t('restore')}
        </Button>
      )}
      {restore.error && <ErrorState error={restore.error} className="w-full" />}
    </div>
  );
}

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
  const query = useApi<Detail>(`${SKILLS}/${name}`, {
    queryKey: [SKILLS, name, version],
    query: { version },
    placeholderData: keepPreviousData,
    // An edit must not begin from a copy that was kept from an earlier visit.
    gcTime: 0,
  });
  const skill = query.data;
  const queryStatus = <QueryStatus query={query} skeleton="h-64" />;
  if (!skill) return queryStatus;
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
      {queryStatus}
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
