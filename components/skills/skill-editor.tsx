import { Plus, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Input, Textarea } from '@/components/ui/input';
import { useUnsaved } from '@/components/unsaved';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE } from '@/lib/agent/skills/skill-files';
import { OpenFolder } from './open-folder';
import { type Detail, SKILLS, useSkillChange } from './skills-api';

type Draft = SkillFile & { key: number };

let lastKey = 0;
const draftOf = (file: SkillFile): Draft => ({ ...file, key: ++lastKey });

type FileProps = { file: SkillFile; onChange: (change: Partial<SkillFile>) => void; onRemove?: () => void };

function FileEditor({ file: { path, content }, onChange, onRemove }: FileProps) {
  const t = useTranslations('skills');
  return (
    <div className="space-y-1.5">
      {onRemove ? (
        <div className="flex items-center gap-1">
          <Input
            required
            aria-label={t('path')}
            placeholder="references/notes.md"
            value={path}
            onChange={({ target }) => onChange({ path: target.value })}
            className="max-w-sm font-mono"
          />
          <IconButton label={t('removeFile', { path })} onClick={onRemove}>
            <X />
          </IconButton>
        </div>
      ) : (
        <p className="font-medium font-mono">{path}</p>
      )}
      <Textarea
        aria-label={t('content', { path })}
        spellCheck={false}
        value={content}
        onChange={({ target }) => onChange({ content: target.value })}
        className="wrap-anywhere max-h-[60dvh] min-h-32 font-mono"
      />
    </div>
  );
}

type Props = { skill?: Detail; onSaved: (name: string) => void; onCancel: () => void };

/** Edits a skill's files, or a new one's. */
export function SkillEditor({ skill, onSaved, onCancel }: Props) {
  const t = useTranslations('skills');
  const ui = useTranslations('ui');
  const [opened] = useState(() => ({
    version: skill?.version,
    drafts: (skill?.files ?? [{ path: MAIN_FILE, content: t('template') }]).map(draftOf),
  }));
  const [drafts, setDrafts] = useState(opened.drafts);
  const save = useSkillChange((basedOn: Detail['version'] | undefined) => {
    const files = drafts.map(({ path, content }) => ({ path, content }));
    return skill
      ? api(`${SKILLS}/${skill.name}`, { method: 'PUT', json: { files, basedOn } })
      : api(SKILLS, { json: { files } });
  });
  const saveOver = (version: typeof opened.version) => save.mutate(version, { onSuccess: ({ name }) => onSaved(name) });
  const overtaken = save.isError && skill?.version !== opened.version;

  useUnsaved(drafts !== opened.drafts && !save.isSuccess);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    saveOver(opened.version);
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      {drafts.map((draft, index) => (
        <FileEditor
          key={draft.key}
          file={draft}
          onChange={(change) => setDrafts(drafts.with(index, { ...draft, ...change }))}
          onRemove={index ? () => setDrafts(drafts.toSpliced(index, 1)) : undefined}
        />
      ))}
      <div className="flex flex-wrap items-center gap-2">
        <Button variant="outline" onClick={() => setDrafts([...drafts, draftOf({ path: '', content: '' })])}>
          <Plus />
          {t('addFile')}
        </Button>
        <OpenFolder onOpen={(files) => setDrafts(files.map(draftOf))} />
      </div>
      <div className="sticky bottom-0 space-y-2 border-t bg-background py-3">
        {save.error && <ErrorState error={save.error} />}
        {overtaken && <p className="text-muted-foreground">{t('overtaken')}</p>}
        <div className="flex justify-end gap-2">
          <Button variant="outline" onClick={onCancel}>
            {ui('cancel')}
          </Button>
          {overtaken ? (
            <Button onClick={() => saveOver(skill?.version)}>{t('saveAnyway')}</Button>
          ) : (
            <Button type="submit" disabled={save.isPending || save.isSuccess}>
              {t('save')}
            </Button>
          )}
        </div>
      </div>
    </form>
  );
}
