const TAKES_KEYS =
  'input, textarea, form, [role=dialog], [role=menu], [role=combobox], [role=listbox]:not([data-waterfall])';

/** A key with no modifier, pressed where it types or chooses nothing. */
export const isPlainKey = ({ ctrlKey, metaKey, altKey, defaultPrevented, target }: KeyboardEvent): boolean =>
  !(ctrlKey || metaKey || altKey || defaultPrevented || (target instanceof Element && target.closest(TAKES_KEYS)));
