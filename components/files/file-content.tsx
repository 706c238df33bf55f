import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { MarkdownFile } from '@/components/ui/markdown-file';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { cut } from '@/lib/text';
import type { OpenFile } from './files-api';

/** A longer one would freeze the page while it is laid out. */
const MAX_MARKDOWN_LENGTH = 100_000;
const TEXT_AT_ONCE = 200_000;

function PlainText({ content }: { content: string }) {
  const t = useTranslations('ui');
  const [length, setLength] = useState(TEXT_AT_ONCE);
  return (
    <div className="space-y-2">
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg border bg-card p-3 text-xs">
        {cut(content, length)}
      </pre>
      {content.length > length && (
        <Button variant="outline" onClick={() => setLength(2 * length)}>
          {t('more')}
        </Button>
      )}
    </div>
  );
}

export function FileContent({ file: { path, content } }: { file: OpenFile }) {
  const t = useTranslations('files');
  if (!content) return <p className="text-muted-foreground">{t('blank')}</p>;

  const text = <PlainText content={content} />;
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
