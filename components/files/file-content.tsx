import { useTranslations } from 'next-intl';
import { MarkdownFile } from '@/components/ui/markdown-file';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import type { OpenFile } from './files-api';

/** A longer one would freeze the page while it is laid out. */
const MAX_MARKDOWN_LENGTH = 100_000;

export function FileContent({ file: { path, content } }: { file: OpenFile }) {
  const t = useTranslations('files');
  if (!content) return <p className="text-muted-foreground">{t('blank')}</p>;

  const text = <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg border bg-card p-3 text-xs">{content}</pre>;
  if (!/\.(md|markdown)$/i.test(path) || content.length > MAX_MARKDOWN_LENGTH) return text;
  return (
    <Tabs defaultValue="formatted">
      <TabsList>
        <TabsTrigger value="formatted">{t('formatted')}</TabsTrigger>
        <TabsTrigger value="text">{t('text')}</TabsTrigger>
      </TabsList>
      <TabsContent value="formatted">
        <MarkdownFile content={content} />
      </TabsContent>
      <TabsContent value="text">{text}</TabsContent>
    </Tabs>
  );
}
