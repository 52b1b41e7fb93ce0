import { useState } from "preact/hooks";
import { endTyping } from "../state/draft";
import { holdsSecret } from "./places";

type Props = {
  id: string;
  label: string;
  value: string;
  placeholder?: string;
  onType: (text: string) => void;
};

/** Sends every keystroke to the draft, but shows what was typed until the user leaves it. */
export function LiveInput({ id, label, value, placeholder, onType }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div class="field">
      <span>{label}</span>
      <input
        type="text"
        id={id}
        aria-label={label}
        aria-invalid={holdsSecret(id)}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        value={typed ?? value}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          onType(currentTarget.value);
        }}
        onBlur={() => {
          if (typed !== null) endTyping();
          setTyped(null);
        }}
      />
    </div>
  );
}
