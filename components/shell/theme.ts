export const THEMES = ['system', 'light', 'dark'] as const;

export const THEME_COOKIE = 'finbayes-theme';
