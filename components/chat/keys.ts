import type { KeyboardEvent } from 'react';

/** Whether the key belongs to an input method. Safari ends the composition first, and leaves only the code 229. */
export const isComposing = ({ nativeEvent }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

/** Enter sends, but for a touch keyboard, which has no Shift+Enter for a new line. */
export const isSend = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event) && !matchMedia('(pointer: coarse)').matches;

/** An `onKeyDown` that calls `send` in place of a new line. */
export const onSendKey = (send: () => void) => (event: KeyboardEvent) => {
  if (!isSend(event)) return;
  event.preventDefault();
  send();
};
