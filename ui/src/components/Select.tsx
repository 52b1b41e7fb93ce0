import { ChevronDown } from "lucide-preact";

type Props<T extends string> = {
  id?: string;
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onPick: (value: T) => void;
};

export function Select<T extends string>({ id, label, value, options, onPick }: Props<T>) {
  return (
    <span class="select">
      <select
        id={id}
        aria-label={label}
        value={value}
        onChange={(event) => onPick(event.currentTarget.value as T)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

/** With its label in view. */
export function SelectField<T extends string>(props: Props<T>) {
  return (
    <div class="field">
      <span>{props.label}</span>
      <Select {...props} />
    </div>
  );
}
