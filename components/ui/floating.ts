/** What menus and selects share. */
export const PANEL =
  'z-50 min-w-40 max-w-[calc(100vw-1rem)] overflow-y-auto rounded-lg border bg-popover p-1 shadow-lg';

export const ITEM =
  'flex cursor-default select-none items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-accent data-disabled:opacity-50';
