// In browsers and in Node alike, though not in the language's own library.
declare function atob(base64: string): string;
