import { useMutation } from '@tanstack/react-query';
import { FolderOpen, Plus, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type SyntheticEvent, useRef, useState } from 'react';
import { api } from '@/components/api';
import { useChangeOf } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Input, Textarea } from '@/components/ui/input';
import { useUnsaved } from '@/components/unsaved';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE, MAX_FILES, MAX_LENGTH } from '@/lib/agent/skills/skill-files';
import { type Detail, SKILLS, type Summary } from './skills-api';

const MAX_BYTES_A_CHARACTER = 3;

async function textOf(file: File): Promise<string | undefined> {
  if (file.size > MAX_LENGTH * MAX_BYTES_A_CHARACTER) return undefined;
  const text = await file.text();
  return /[\0\uFFFD]/.test(text) ? undefined : text;
}

/** Fills the editor from a skill's folder on this computer, and says which files it had to leave out. */
function OpenFolder({ onOpen }: { onOpen: (files: SkillFile[]) => void }) {
  const t = useTranslations('skills');
  const input = useRef<HTMLInputElement>(null);
  const open = useMutation({
    async mutationFn(chosen: File[]) {
      const visible = chosen
        .map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, '') }))
        .filter(({ path }) => !/(^|\/)\./.test(path))
        .sort((a, b) => Number(b.path === MAIN_FILE) - Number(a.path === MAIN_FILE));
      if (visible.length > MAX_FILES) throw new Error(t('tooManyFiles', { limit: MAX_FILES }));
      const read = await Promise.all(visible.map(async ({ file, path }) => ({ path, content: await textOf(file) })));
      const files = read.filter((file): file is SkillFile => file.content !== undefined);
      if (files[0]?.path !== MAIN_FILE) throw new Error(t('noMainFile'));
      onOpen(files);
      return read.filter(({ content }) => content === undefined).map(({ path }) => path);
    },
  });
  return (
    <>
      <Button variant="outline" onClick={() => input.current?.click()}>
        <FolderOpen />
        {t('openFolder')}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: '' }}
        onChange={({ target }) => {
          open.mutate([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {open.error && <ErrorState error={open.error} className="w-full" />}
      {open.data && open.data.length > 0 && (
        <p role="status" className="wrap-anywhere w-full text-warning">
          {t('leftOut', { paths: open.data.join(', ') })}
        </p>
      )}
    </>
  );
}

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
  const save = useChangeOf(SKILLS, (basedOn: Detail['version'] | undefined) => {
    const files = drafts.map(({ path, content }) => ({ path, content }));
    return skill
      ? api<Summary>(`${SKILLS}/${skill.name}`, { method: 'PUT', json: { files, basedOn } })
      : api<Summary>(SKILLS, { json: { files } });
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
