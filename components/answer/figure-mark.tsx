'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { type MouseEvent, type PointerEvent, type ReactNode, useId, useRef, useState } from 'react';
import { spanHref } from '@/components/chat/call-detail';
import { cn } from '@/components/ui/cn';
import { PANEL } from '@/components/ui/floating';
import type { Figure } from '@/db/schema/figures';
import { FigureSource } from './answer-sources';

const SUPPORTED = 'decoration-primary/60 decoration-dotted hover:bg-primary/10';
const UNSUPPORTED =
  "bg-warning/10 decoration-warning decoration-wavy after:align-super after:font-semibold after:text-[0.7em] after:text-warning after:content-['?']";

const keepFocus = (event: { preventDefault(): void }) => event.preventDefault();

/** A mouse or the keyboard shows the source and opens the call. A finger has no hover, so its tap shows the source. */
export function FigureMark({ figure, children }: { figure: Figure; children: ReactNode }) {
  const t = useTranslations('answer');
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [touched, setTouched] = useState(false);
  const mark = useRef<HTMLButtonElement>(null);
  const id = useId();
  const href = figure.source && figure.from?.runId && spanHref(figure.from.runId, figure.source);

  const hover = (over: boolean) => (event: PointerEvent) => {
    if (event.pointerType === 'mouse') setOpen(over);
  };

  function press(event: MouseEvent) {
    // The figure may stand in the text of a link.
    event.preventDefault();
    if (href && !(touched && event.detail)) router.push(href);
    else setOpen(true);
  }

  return (
    <>
      <button
        ref={mark}
        type="button"
        data-figure={figure.source ? 'supported' : 'unsupported'}
        aria-label={figure.source ? undefined : t('unsupportedFigure', { figure: figure.text })}
        aria-describedby={open ? id : undefined}
        className={cn(
          'select-text rounded-xs underline decoration-1 underline-offset-4',
          figure.source ? SUPPORTED : UNSUPPORTED,
        )}
        onPointerDown={(event) => setTouched(event.pointerType !== 'mouse')}
        onPointerEnter={hover(true)}
        onPointerLeave={hover(false)}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onClick={press}
      >
        {children}
      </button>
      {/* Mounted only while open: an answer may have hundreds of figures, and all arrive in one frame. */}
      {open && (
        <Popover.Root open onOpenChange={setOpen}>
          <Popover.Anchor virtualRef={mark} />
          <Popover.Portal>
            <Popover.Content
              id={id}
              role="tooltip"
              side="top"
              sideOffset={6}
              collisionPadding={8}
              className={cn(PANEL, 'w-72 space-y-2 p-3 text-xs')}
              onOpenAutoFocus={keepFocus}
              onCloseAutoFocus={keepFocus}
              onMouseDown={keepFocus}
              onInteractOutside={(event) => event.target === mark.current && event.preventDefault()}
            >
              <FigureSource figure={figure} />
              {href && touched && (
                <Link href={href} prefetch={false} className="-m-3 mt-2 block border-t p-3 font-medium text-primary">
                  {t('openCall')}
                </Link>
              )}
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      )}
    </>
  );
}
