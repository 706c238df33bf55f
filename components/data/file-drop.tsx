import { FileUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { cn } from '@/components/ui/cn';
import { MAX_MEGABYTES } from '@/lib/tables/limits';

/** The file input lies unseen over the whole area, so the browser itself takes a drop, a click and a key. */
export function FileDrop({ file, hint, onFile }: { file?: File; hint?: string; onFile: (file?: File) => void }) {
  const t = useTranslations('data.form');
  const [isOver, setOver] = useState(false);
  return (
    <label
      className={cn(
        'relative flex flex-col items-center gap-1 rounded-lg border border-input border-dashed px-4 py-6 text-center outline-ring hover:bg-muted/60 has-focus-visible:outline-2',
        isOver && 'border-primary bg-primary/5',
      )}
    >
      <FileUp className="size-5 text-muted-foreground" />
      <span className="wrap-anywhere font-medium">{file?.name ?? t('drop')}</span>
      <span className="text-muted-foreground text-xs">{hint ?? t('formats', { megabytes: MAX_MEGABYTES })}</span>
      <input
        type="file"
        name="file"
        required
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={(event) => onFile(event.target.files?.[0])}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
      />
    </label>
  );
}
