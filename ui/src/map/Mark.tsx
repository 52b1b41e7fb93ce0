import type { Mark as Kind } from "../backend/types/Mark";
import { wordOf } from "../state/map";

/** A word, so that colour never carries the meaning alone. */
export function Mark({ mark, isUnproven = false }: { mark: Kind; isUnproven?: boolean }) {
  return <span class={`mark ${mark} ${isUnproven ? "unproven" : ""}`}>{wordOf(mark)}</span>;
}
