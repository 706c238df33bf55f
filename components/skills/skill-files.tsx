import { useQueryState } from 'nuqs';
import { CopyButton } from '@/components/ui/copy-button';
import { Markdown } from '@/components/ui/markdown';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE, splitFrontMatter } from '@/lib/agent/skills/skill-files';

const PLAIN = 'wrap-anywhere whitespace-pre-wrap rounded-lg bg-muted p-3 font-mono text-xs leading-relaxed';

function Content({ path, content }: SkillFile) {
  if (!path.endsWith('.md')) return <pre className={PLAIN}>{content}</pre>;
  const { yaml, body = content } = splitFrontMatter(content) ?? {};
  return (
    <>
      {yaml && <pre className={PLAIN}>{yaml}</pre>}
      <Markdown>{body}</Markdown>
    </>
  );
}

export function SkillFiles({ files }: { files: SkillFile[] }) {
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
