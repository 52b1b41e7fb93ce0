import type { RowView } from "../backend/types/RowView";
import { legend } from "../state/map";
import { MapRow } from "./MapRow";

export function RoleMap({ rows, editable }: { rows: RowView[]; editable: boolean }) {
  const { areas } = legend.value;
  return (
    <div class="map-frame">
      <table class={`map ${editable ? "editable" : ""}`} aria-label="Role map">
        <thead>
          <tr>
            <th scope="col">Environment</th>
            <th scope="col" class="role">
              The login’s role
            </th>
            {areas.map(([area, title, meaning]) => (
              <th scope="col" class="area" key={area} title={meaning}>
                {title}
              </th>
            ))}
            {editable && (
              <th scope="col" class="tools">
                <span class="visually-hidden">Edit</span>
              </th>
            )}
          </tr>
        </thead>
        {rows.map((row) => (
          <MapRow key={row.key} row={row} editable={editable} />
        ))}
      </table>
    </div>
  );
}
