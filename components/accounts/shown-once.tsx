import { CopyButton } from '@/components/ui/copy-button';

export function ShownOnce({ label, text }: { label: string; text: string }) {
  return (
    <div role="status" className="space-y-1 rounded-lg border border-primary/40 bg-primary/5 p-3">
      <p className="text-xs">{label}</p>
      <div className="flex items-center gap-2">
        <code className="wrap-anywhere flex-1 select-all text-xs">{text}</code>
        <CopyButton text={text} />
      </div>
    </div>
  );
}
