'use client';

import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Dialog as Primitive } from 'radix-ui';
import { type ComponentProps, type ReactNode, type SyntheticEvent, useState } from 'react';
import { useUnsaved } from '@/components/unsaved';
import { Button } from './button';
import { cn } from './cn';

export const Dialog = Primitive.Root;
export const DialogTrigger = Primitive.Trigger;
export const DialogClose = Primitive.Close;

type ContentProps = Omit<
  ComponentProps<typeof Primitive.Content>,
  'onChange' | 'onEscapeKeyDown' | 'onPointerDownOutside'
>;

const SEARCH_FIELDS = '[type=search], [cmdk-input]';

/** It lasts for one opening. Once a field has changed, only the dialog's own buttons close it without a question. */
function OpenContent({ className, children, ...props }: ContentProps) {
  const t = useTranslations('ui');
  const [isEdited, setEdited] = useState(false);
  const mayClose = useUnsaved(isEdited);
  const askFirst = (event: { preventDefault(): void }) => mayClose() || event.preventDefault();
  function noteEdit({ target, currentTarget }: SyntheticEvent) {
    // React also passes up the events of a dialog that this one opened.
    if (target instanceof Element && currentTarget.contains(target) && !target.matches(SEARCH_FIELDS)) setEdited(true);
  }
  return (
    <Primitive.Content
      className={cn(
        'fixed top-1/2 left-1/2 z-50 flex max-h-[90dvh] w-[calc(100%-2rem)] max-w-md -translate-1/2 flex-col gap-3 overflow-y-auto rounded-xl border bg-popover p-5 shadow-xl outline-none',
        className,
      )}
      onChange={noteEdit}
      onEscapeKeyDown={(event) => (event.isComposing ? event.preventDefault() : askFirst(event))}
      onPointerDownOutside={askFirst}
      {...props}
    >
      {children}
      <Primitive.Close asChild onClick={askFirst}>
        <Button variant="ghost" size="icon-sm" className="absolute top-2.5 right-2.5" aria-label={t('close')}>
          <X />
        </Button>
      </Primitive.Close>
    </Primitive.Content>
  );
}

export function DialogContent(props: ContentProps) {
  return (
    <Primitive.Portal>
      <Primitive.Overlay className="fixed inset-0 z-50 bg-black/50" />
      <OpenContent {...props} />
    </Primitive.Portal>
  );
}

export function DialogTitle({ className, ...props }: ComponentProps<typeof Primitive.Title>) {
  return <Primitive.Title className={cn('pr-6 font-semibold text-base', className)} {...props} />;
}

export function DialogFooter(props: ComponentProps<'div'>) {
  return <div className="mt-2 flex flex-wrap justify-end gap-2" {...props} />;
}

type TitledProps = ComponentProps<typeof Dialog> & {
  title: string;
  description?: string;
  /** The button that opens it. */
  trigger?: ReactNode;
  className?: string;
  onClosed?: () => void;
};

/** The usual dialog. Its children are mounted anew for each opening. */
export function TitledDialog({ title, description, trigger, className, onClosed, children, ...root }: TitledProps) {
  return (
    <Dialog {...root}>
      {trigger && <DialogTrigger asChild>{trigger}</DialogTrigger>}
      <DialogContent
        className={className}
        onCloseAutoFocus={onClosed}
        {...(!description && { 'aria-describedby': undefined })}
      >
        <DialogTitle>{title}</DialogTitle>
        {description && (
          <Primitive.Description className="wrap-anywhere text-muted-foreground">{description}</Primitive.Description>
        )}
        {children}
      </DialogContent>
    </Dialog>
  );
}
