import { type ComponentProps, useEffect, useRef } from 'react';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { isPlainKey } from '@/components/ui/plain-key';

/** A button that one letter presses too, unless the person is typing. A key held down presses it once. */
export function KeyButton({ letter, children, ...props }: { letter: string } & ComponentProps<typeof Button>) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (!isPlainKey(event) || event.repeat || event.key.toLowerCase() !== letter) return;
      event.preventDefault();
      button.current?.click();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [letter]);
  return (
    <Button ref={button} aria-keyshortcuts={letter} {...props}>
      {children}
      <Kbd aria-hidden className="pointer-coarse:hidden uppercase">
        {letter}
      </Kbd>
    </Button>
  );
}
