import { Hand, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StageState } from '@/lib/chat/stages';
import { CALL_ICONS } from './call-icons';

const SENT_BACK = <Undo2 className="text-warning" />;

export const STAGE_ICONS: Record<StageState, ReactNode> = {
  ahead: CALL_ICONS.waiting,
  queued: CALL_ICONS.background,
  running: CALL_ICONS.running,
  waiting: <Hand className="text-warning" />,
  completed: CALL_ICONS.ok,
  accepted: CALL_ICONS.ok,
  approved: CALL_ICONS.ok,
  cutShort: CALL_ICONS.interrupted,
  failed: CALL_ICONS.error,
  timeout: CALL_ICONS.error,
  refuted: <X className="text-destructive" />,
  replan: SENT_BACK,
  revised: SENT_BACK,
  rejected: CALL_ICONS.denied,
  superseded: CALL_ICONS.skipped,
  expired: CALL_ICONS.skipped,
  cancelled: CALL_ICONS.skipped,
  skipped: CALL_ICONS.skipped,
};
