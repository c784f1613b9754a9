export const cel = {};
