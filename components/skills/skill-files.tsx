import { useQueryState } from 'nuqs';
import { CopyButton } from '@/components/ui/copy-button';
import { MarkdownFile, PLAIN } from '@/components/ui/markdown-file';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import type { SkillFile } from '@/db/schema/skills';
import { MAIN_FILE } from '@/lib/agent/skills/skill-files';

function Content({ path, content }: SkillFile) {
  return path.endsWith('.md') ? <MarkdownFile content={content} /> : <pre className={PLAIN}>{content}</pre>;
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
