import "./discover.css";
import { ArrowRight, Radar } from "lucide-preact";
import { backend } from "../backend";
import type { SessionView } from "../backend/types/SessionView";
import { Button } from "../components/Button";
import { ProblemNotice } from "../components/Notice";
import { Empty, Page } from "../components/Page";
import { Working } from "../components/Working";
import { count } from "../components/words";
import { attempt, platformOf } from "../state/app";
import { atStep, findings, openReview, readRoles, reports, ticked } from "../state/discovery";
import { askConsent, openDialog, show } from "../state/folder";
import { ActivityLog } from "./ActivityLog";
import { CliCard } from "./CliCard";
import { goToCard } from "./cards";

const LEAD = "What your logins can do. Only the logins and environments that you tick are checked.";

export function Discover({ view }: { view: SessionView }) {
  const all = reports.value;
  if (all === null) {
    return (
      <Page title="Discover" lead={LEAD}>
        <Empty
          icon={Radar}
          title="Nothing has been checked"
          text="Remit shows you every command that it may run, and starts none until you agree."
        >
          <Button look="primary" onClick={askConsent}>
            Discover my access
          </Button>
        </Empty>
      </Page>
    );
  }
  const actions = (
    <>
      <Button look="quiet" onClick={() => openDialog({ kind: "diagnostics" })}>
        Copy diagnostics
      </Button>
      <Button look="quiet" onClick={askConsent}>
        Start over
      </Button>
    </>
  );
  return (
    <Page
      title="Discover"
      lead={LEAD}
      actions={actions}
      bar={all.length > 0 && <NextStep canDraft={!view.locked} isRefresh={view.saved !== null} />}
    >
      {view.locked && <ProblemNotice tone="accent" of={view.locked} />}
      {all.length === 0 && <Working text="Starting" />}
      {all.map((report) => (
        <CliCard key={report.cli} report={report} />
      ))}
      <ActivityLog commands={all.flatMap((report) => report.commands)} />
    </Page>
  );
}

/** One primary button at a time. A CLI that is still at work holds up no other. */
function NextStep({ canDraft, isRefresh }: { canDraft: boolean; isRefresh: boolean }) {
  const working = atStep("working");
  const choosing = atStep("choose-environments");
  const toRead = choosing.reduce((sum, report) => sum + ticked(report).size, 0);
  const found = findings.value.length;
  const [needsLogin] = atStep("choose-logins");
  const waitsForUser = needsLogin !== undefined || choosing.length > 0;

  const status = () => {
    if (needsLogin) return `Pick this engagement’s ${platformOf(needsLogin.cli).name} login.`;
    if (toRead > 0) return `${count(toRead, "environment")} ticked.`;
    if (working.length > 0) return "Checking…";
    if (found > 0) return `Roles read for ${count(found, "environment")}.`;
    if (waitsForUser) return "Tick this engagement’s environments.";
    const hasSteps = reports.value?.some((report) =>
      [report, ...report.logins].some((it) => it.trouble?.steps.length),
    );
    return `No environments were found.${hasSteps ? " Follow the steps above, then check again." : ""}`;
  };
  const next = () => {
    if (toRead > 0 || (found === 0 && choosing.length > 0 && !isRefresh)) {
      return (
        <Button
          look={needsLogin ? undefined : "primary"}
          disabled={toRead === 0}
          onClick={readRoles}
        >
          Read roles
        </Button>
      );
    }
    if (!canDraft) return null;
    if (found === 0 && !isRefresh)
      return (
        !waitsForUser &&
        working.length === 0 && <Button onClick={() => show("review")}>Fill in by hand</Button>
      );
    const unfinished = working.length > 0 || needsLogin !== undefined;
    return (
      <Button look={unfinished ? undefined : "primary"} onClick={openReview}>
        {unfinished
          ? "Go on with what is found"
          : isRefresh
            ? "See what changed"
            : "Review the draft"}
        <ArrowRight />
      </Button>
    );
  };
  return (
    <>
      <span class="next-step">
        <span class="muted" role="status">
          {status()}
        </span>{" "}
        {needsLogin && (
          <button type="button" class="link" onClick={() => goToCard(needsLogin)}>
            Show me
          </button>
        )}
      </span>
      <span class="row push">
        {working.length > 0 && (
          <Button onClick={() => attempt(backend.cancelDiscovery())}>Cancel</Button>
        )}
        {next()}
      </span>
    </>
  );
}
