import "./map.css";
import "./marks.css";
import "./below.css";
import "./legend.css";
import { Download, Grid3x3, Presentation, Workflow } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { backend } from "../backend";
import type { RowView } from "../backend/types/RowView";
import { STAGES } from "../components/Badges";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { Segments } from "../components/Segments";
import { attempt } from "../state/app";
import { folder } from "../state/folder";
import { exportReview, resetMap, togglePresenting } from "../state/map";
import { Logins } from "./Logins";
import { MapLegend } from "./MapLegend";
import { RoleMap } from "./RoleMap";

const SEARCH_FROM = 13;
const DRAWINGS = [
  [
    "map",
    <>
      <Grid3x3 />
      Role map
    </>,
  ],
  [
    "logins",
    <>
      <Workflow />
      Logins
    </>,
  ],
] as const;

export function MapCard({ rows, editable }: { rows: RowView[]; editable: boolean }) {
  useEffect(() => resetMap, []);
  const { drawing } = folder();
  const wanted = folder().mapSearch.value.trim().toLowerCase();
  const matches = (row: RowView) =>
    [row.name, row.id, row.platform, row.role, row.stage].join(" ").toLowerCase().includes(wanted);
  const shown = STAGES.flatMap(([stage]) =>
    rows.filter((row) => row.stage === stage && (!wanted || matches(row))),
  );
  const hasOther = rows.some((row) =>
    row.cells.some(({ area, actions }) => area === "other" && actions.length > 0),
  );
  return (
    <>
      {folder().exportedTo.value && (
        <Notice
          tone="good"
          action={<Button onClick={() => attempt(backend.openExport())}>Open</Button>}
        >
          <strong role="status">Exported. Open the page to print it or save it as a PDF.</strong>
          <code>{folder().exportedTo.value}</code>
        </Notice>
      )}
      <section class="card map-card" aria-label="Environments">
        <div class="row">
          <Segments
            label="Drawing"
            value={drawing.value}
            options={DRAWINGS}
            onPick={(picked) => {
              drawing.value = picked;
            }}
          />
          {(rows.length >= SEARCH_FROM || wanted) && (
            <input
              type="search"
              aria-label="Search environments"
              placeholder={`Search ${rows.length} environments`}
              value={folder().mapSearch.value}
              onInput={(event) => {
                folder().mapSearch.value = event.currentTarget.value;
              }}
            />
          )}
          {!folder().presenting.value && (
            <span class="row push">
              <Button look="quiet" onClick={togglePresenting}>
                <Presentation />
                Present
              </Button>
              <Button look="quiet" onClick={exportReview}>
                <Download />
                Export review
              </Button>
            </span>
          )}
        </div>
        {shown.length === 0 ? (
          <p class="muted">Nothing matches “{folder().mapSearch.value}”.</p>
        ) : drawing.value === "map" ? (
          <div class="map-frame">
            <RoleMap rows={shown} editable={editable} hasOther={hasOther} />
            <MapLegend editable={editable} hasOther={hasOther} />
          </div>
        ) : (
          <Logins rows={shown} />
        )}
      </section>
    </>
  );
}
