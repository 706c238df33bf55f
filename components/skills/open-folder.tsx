import { useMutation } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE, MAX_FILES, MAX_LENGTH } from '@/lib/agent/skills/skill-files';

const MAX_BYTES_A_CHARACTER = 3;

async function textOf(file: File): Promise<string | undefined> {
  if (file.size > MAX_LENGTH * MAX_BYTES_A_CHARACTER) return undefined;
  const text = await file.text();
  return /[\0\uFFFD]/.test(text) ? undefined : text;
}

/** Fills the editor from a skill's folder on this computer, and says which files it had to leave out. */
export function OpenFolder({ onOpen }: { onOpen: (files: SkillFile[]) => void }) {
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
