import type { Ref } from "react";

interface FilterBoxProps {
  /** Such as `Filter fields`. */
  label: string;
  value: string;
  onChange(value: string): void;
  className?: string;
  ref?: Ref<HTMLInputElement>;
}

/** A box for the text that narrows a list. People type names into it, which a phone must not correct. */
export function FilterBox({ label, onChange, ...rest }: FilterBoxProps) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      autoCapitalize="off"
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}
