import { SelectField } from "../components/Select";
import { platforms } from "../state/app";

type Props = { name: string; onPick: (name: string) => void };

export function PlatformField({ name, onPick }: Props) {
  return (
    <SelectField
      label="Platform"
      value={name}
      options={platforms.value.map((it) => [it.name, it.name])}
      onPick={onPick}
    />
  );
}
