import type { ComponentChildren } from "preact";

type Props<T> = {
  label: string;
  value: T | null;
  options: readonly (readonly [value: T, text: ComponentChildren])[];
  onPick: (value: T) => void;
};

/** A few choices side by side, of which at most one is on. */
export function Segments<T extends string>({ label, value, options, onPick }: Props<T>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button
          type="button"
          key={option}
          aria-pressed={option === value}
          onClick={() => onPick(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
