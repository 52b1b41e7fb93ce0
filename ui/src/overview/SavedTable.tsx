import type { ActionView } from "../backend/types/ActionView";
import type { RowView } from "../backend/types/RowView";
import { accessInWords, StageBadge } from "../components/Badges";

function words(actions: ActionView[]): string {
  return actions
    .filter((action) => !action.overruled)
    .map((action) => action.label)
    .join(", ");
}

export function SavedTable({ rows }: { rows: RowView[] }) {
  return (
    <div class="card">
      <div>
        <table class="saved" aria-label="Environments in the saved file">
          <thead>
            <tr>
              <th scope="col">Environment</th>
              <th scope="col">What the login has</th>
              <th scope="col">Pre-authorized</th>
              <th scope="col">Forbidden: must ask</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.key}>
                <th scope="row">
                  <strong>{row.name}</strong>
                  <span class="row">
                    <StageBadge stage={row.stage} />
                    <small class="muted">{row.platform}</small>
                  </span>
                </th>
                <td>
                  <strong>{accessInWords(row)}</strong>
                  <small class="muted">{row.role}</small>
                </td>
                <td>{words(row.pre_authorized) || <span class="muted">nothing</span>}</td>
                <td>
                  {words(row.forbidden)}
                  <small class="muted">
                    {row.forbidden.length > 0 ? "and anything" : "Anything"} not pre-authorized
                  </small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
