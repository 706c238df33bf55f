import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';

/** Keeps the end of a growing list in view, as a terminal does, until the reader scrolls up. Returns `onScroll`. */
export function useFollowEnd(scroller: RefObject<HTMLElement | null>, enabled: boolean, slack: number) {
  const atEnd = useRef(true);
  const last = useRef({ top: 0, end: 0 });
  const follow = useEffectEvent((list: HTMLElement) => {
    if (enabled && atEnd.current) list.scrollTo({ top: list.scrollHeight });
    last.current = { top: list.scrollTop, end: list.scrollHeight - list.clientHeight };
  });

  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const observer = new ResizeObserver(() => follow(list));
    // The end also leaves the view when the pane shrinks, as it does under a finished run's taller header.
    for (const element of [list, ...list.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);

  return ({ currentTarget: list }: { currentTarget: HTMLElement }) => {
    const [top, end] = [list.scrollTop, list.scrollHeight - list.clientHeight];
    // A change of size can move the list too, and that is not the reader.
    const scrolledUp = top < last.current.top && end === last.current.end;
    last.current = { top, end };
    atEnd.current = end - top < slack || (atEnd.current && !scrolledUp);
  };
}
