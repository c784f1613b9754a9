export const re2 = {};
