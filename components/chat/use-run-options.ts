import { store } from '@/components/storage';
import type { RunRequest } from '@/lib/log/events';
import { useStored } from './use-stored';

export type Mode = NonNullable<RunRequest['mode']>;

export const MODES: Mode[] = ['auto', 'quick', 'research', 'plan'];

const modeKey = (sessionId: string) => `finbayes-mode-${sessionId}`;

/** The mode of a chat's next message, and the date of a chat that has not begun. */
export function useRunOptions(sessionId?: string) {
  const [storedMode, setMode] = useStored(sessionId ? 'localStorage' : 'sessionStorage', modeKey(sessionId ?? 'new'));
  const [day, setAsOf] = useStored('sessionStorage', 'finbayes-as-of');
  const mode = MODES.find((known) => known === storedMode) ?? 'auto';

  /** A chat or a version that has just begun keeps the mode. The next new chat starts afresh. */
  function handOver(to: string) {
    if (mode !== 'auto') store('localStorage', modeKey(to), mode);
    if (sessionId) return;
    setMode('');
    setAsOf('');
  }

  return { mode, setMode, asOf: (!sessionId && day) || undefined, setAsOf, handOver };
}
