export const a = 1;
String(1;
