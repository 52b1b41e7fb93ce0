import { SelectField } from "../components/Select";
import { platforms } from "../state/app";

/** Null is a platform that has no CLI. */
type Props = { cli: string | null; onPick: (cli: string | null) => void };

export function PlatformField({ cli, onPick }: Props) {
  return (
    <SelectField
      label="Platform"
      value={cli ?? ""}
      options={platforms.value.map((it) => [it.cli ?? "", it.name])}
      onPick={(picked) => onPick(picked || null)}
    />
  );
}
