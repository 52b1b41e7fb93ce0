import { Compass, Pencil, Radar } from "lucide-preact";
import { ApprovalCard } from "../approval/ApprovalCard";
import type { SavedView } from "../backend/types/SavedView";
import type { SessionView } from "../backend/types/SessionView";
import { Button } from "../components/Button";
import { Notice, ProblemNotice, Warnings } from "../components/Notice";
import { Empty, Page } from "../components/Page";
import { count } from "../components/words";
import { AcceptanceNotice } from "../connect/AcceptanceNotice";
import { ExcessCard } from "../map/ExcessCard";
import { MapCard } from "../map/MapCard";
import { askConsent, show } from "../state/folder";
import { ConnectionCard } from "./ConnectionCard";
import { ExceptionsNotice } from "./ExceptionsNotice";
import { SavedNotice } from "./SavedNotice";

export function Overview({ view }: { view: SessionView }) {
  if (view.saved) return <SavedFile view={view} saved={view.saved} />;
  return (
    <Page title={view.folder_name} lead={view.folder}>
      <ConnectionCard />
      {view.unreadable ? (
        <>
          <p>Remit has not opened this project’s context file, and has left it as it is.</p>
          <ProblemNotice tone="danger" of={view.unreadable} />
        </>
      ) : (
        <Empty
          icon={Compass}
          title="Agents have no remit here yet"
          text="Remit can look at what your logins can do and draft cautious rules from that. It asks before it runs anything."
        >
          <Button look="primary" onClick={askConsent}>
            Discover my access
          </Button>
          <Button onClick={() => show("review")}>Fill in by hand</Button>
        </Empty>
      )}
    </Page>
  );
}

function age({ last_reviewed, age_in_days }: SavedView): string {
  if (age_in_days === null) return "No review date";
  if (age_in_days === 0) return "Reviewed today";
  return `Reviewed ${last_reviewed}${age_in_days > 0 ? `, ${count(age_in_days, "day")} ago` : ""}`;
}

function SavedFile({ view, saved }: { view: SessionView; saved: SavedView }) {
  const facts = [
    count(saved.rows.length, "environment"),
    age(saved),
    saved.owner && `Owner: ${saved.owner}`,
  ];
  const actions = (
    <>
      <Button onClick={askConsent}>
        <Radar />
        Discover again
      </Button>
      {!view.locked && (
        <Button onClick={() => show("review")}>
          <Pencil />
          Edit
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={saved.name ?? view.folder_name}
      lead={facts.filter(Boolean).join(" · ")}
      actions={actions}
    >
      <SavedNotice view={view} />
      <AcceptanceNotice />
      <ExceptionsNotice />
      {saved.stale && (
        <Notice
          tone="warn"
          action={
            <button type="button" class="link" onClick={askConsent}>
              Discover again
            </button>
          }
        >
          <strong>This file is due for review. Your access may have changed.</strong>
        </Notice>
      )}
      {view.locked && <ProblemNotice tone="accent" of={view.locked} />}
      <Warnings warnings={saved.warnings} />
      <ConnectionCard />
      <ApprovalCard view={view} of="saved" />
      {saved.rows.length > 0 && <MapCard rows={saved.rows} editable={false} />}
      <ExcessCard rows={saved.rows} />
    </Page>
  );
}
