import { type ComponentProps, useEffect, useRef } from 'react';
import { Button } from '@/components/ui/button';

const TAKES_KEYS = 'input, textarea, form, [role=dialog], [role=menu], [role=listbox], [role=combobox]';

/** A button that one letter presses too, unless the person is typing. A key held down presses it once. */
export function KeyButton({ letter, children, ...props }: { letter: string } & ComponentProps<typeof Button>) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key.toLowerCase() !== letter || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
      event.preventDefault();
      button.current?.click();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [letter]);
  return (
    <Button ref={button} aria-keyshortcuts={letter} {...props}>
      {children}
      <kbd
        aria-hidden
        className="pointer-coarse:hidden rounded border border-current/30 px-1 font-sans text-xs uppercase"
      >
        {letter}
      </kbd>
    </Button>
  );
}
