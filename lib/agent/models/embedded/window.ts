/** The most tokens that a model on this computer is given room for. A model or a computer may allow fewer. */
export const EMBEDDED_WINDOW = 32_768;
