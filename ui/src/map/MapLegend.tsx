import { legend } from "../state/map";
import { Mark } from "./Mark";

export function MapLegend({ editable }: { editable: boolean }) {
  const { marks, unproven } = legend.value;
  return (
    <ul class="map-legend muted" aria-label="Legend">
      {marks.map(([mark, , meaning]) => (
        <li key={mark}>
          <Mark mark={mark} />
          {meaning}
        </li>
      ))}
      <li>
        <Mark mark="ask" isUnproven />
        {unproven}
      </li>
      <li class="hint">
        Choose a cell to {editable ? "change it" : "see its actions"}, or a role to see its
        evidence.
      </li>
    </ul>
  );
}
