import { Check, CircleAlert, CircleDashed, CircleSlash, LoaderCircle } from 'lucide-react';

export const CALL_ICONS = {
  waiting: <CircleDashed className="text-muted-foreground" />,
  running: <LoaderCircle className="text-primary motion-safe:animate-spin" />,
  background: <LoaderCircle className="text-muted-foreground motion-safe:animate-spin" />,
  ok: <Check className="text-success" />,
  error: <CircleAlert className="text-destructive" />,
  interrupted: <CircleAlert className="text-warning" />,
  skipped: <CircleSlash className="text-muted-foreground" />,
  denied: <CircleSlash className="text-muted-foreground" />,
};
