import type { Report } from "../backend/types/Report";
import { tick } from "../state/discovery";
import { UsedElsewhere } from "./UsedElsewhere";

type Props = {
  report: Report;
  value: string;
  checked: boolean;
  disabled?: boolean;
  name: string;
  remark: string | null;
  id: string;
  aside: string;
  /** A line of its own, under the name. */
  note?: string | null;
  /** Where the name alone does not tell rows apart. */
  label?: string;
  isUsedElsewhere?: boolean;
};

export function TickRow({
  report,
  value,
  checked,
  disabled,
  name,
  remark,
  id,
  aside,
  note,
  label,
  isUsedElsewhere,
}: Props) {
  return (
    <label class="row tick-row" title={id}>
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        disabled={disabled}
        onChange={(event) => tick(report, [value], event.currentTarget.checked)}
      />
      <strong>{name}</strong>
      {isUsedElsewhere && <UsedElsewhere />}
      <span class="muted">{[remark, aside].filter(Boolean).join(" · ")}</span>
      {note && <small class="muted tick-note">{note}</small>}
    </label>
  );
}
