import type { Mark as Kind } from "../backend/types/Mark";
import { legend, wordOf } from "../state/map";

/** A word, so that colour never carries the meaning alone. */
export function Mark({ mark, isUnproven = false }: { mark: Kind; isUnproven?: boolean }) {
  return <span class={`mark ${mark} ${isUnproven ? "unproven" : ""}`}>{wordOf(mark)}</span>;
}

/** Stands under the mark of a column in which only some actions are refused. */
export function PartlyNever() {
  return <span class="mark partly-never">{legend.value.partly_never[0]}</span>;
}
