import { useState } from 'react';

/** For `onCloseAutoFocus`. Radix gives the focus back only to a trigger, and a dialog that a key opened has none. */
export function useReturnFocus() {
  const [before] = useState(document.activeElement);
  return () => {
    if (before instanceof HTMLElement && document.activeElement === document.body) before.focus();
  };
}
