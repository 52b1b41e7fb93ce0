import "./capabilities.css";
import { ArrowLeft, CircleAlert, Plus, RefreshCw, SearchX, Share } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capabilities } from "../backend/capabilities";
import type { Scan } from "../backend/types/Scan";
import { Working } from "../components/Badges";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { Empty, Page } from "../components/Page";
import { count } from "../components/words";
import { attempt, openDialog } from "../state/app";
import {
  busy,
  filter,
  hasFailed,
  NO_FILTER,
  type Section,
  scan,
  scanAgain,
  scanOnce,
  section,
  settingsTrouble,
} from "../state/capabilities";
import { Filters } from "./Filters";
import { GroupCard } from "./GroupCard";
import { type Group, isFiltered, matchingGroups, rowsIn } from "./groups";
import { Tiles } from "./Tiles";
import { Workflow } from "./Workflow";

export function Capabilities() {
  useLayoutEffect(scanOnce, []);
  const found = scan.value;
  const actions = found && (
    <>
      <Button look="quiet" disabled={busy.value !== null} onClick={scanAgain}>
        <RefreshCw />
        Scan again
      </Button>
      <Button disabled={busy.value === "scanning"} onClick={() => openDialog({ kind: "report" })}>
        <Share />
        Copy or export
      </Button>
    </>
  );
  return (
    <Page
      title="Capabilities"
      lead="What the agent has to work with in this project."
      actions={actions}
      bar={found && busy.value && <Progress />}
    >
      {found ? <Results scan={found} /> : hasFailed.value && !busy.value ? <Failed /> : <Loading />}
    </Page>
  );
}

function Progress() {
  if (busy.value === "scanning") return <Working text="Reading the project’s files again" />;
  return (
    <>
      <Working text="Asking the language servers. This can take a minute." />
      <span class="push">
        <Button onClick={() => attempt(capabilities.cancelProbe())}>Cancel</Button>
      </span>
    </>
  );
}

function Loading() {
  return (
    <>
      <div class="tiles" aria-hidden="true">
        {[1, 2, 3, 4, 5, 6].map((place) => (
          <div key={place} />
        ))}
      </div>
      <div class="empty">
        <Working text="Reading the project’s files" />
        <p class="muted">Nothing in the project is run or changed.</p>
      </div>
    </>
  );
}

function Failed() {
  return (
    <Empty icon={CircleAlert} title="The scan did not finish" text="Nothing was changed.">
      <Button look="primary" onClick={scanAgain}>
        Scan again
      </Button>
    </Empty>
  );
}

function choose(chosen: Section | null): void {
  section.value = chosen;
}

function Results({ scan }: { scan: Scan }) {
  const chosen = section.value;
  const groups = matchingGroups.value.filter((group) => !chosen || group.section === chosen);
  const isWhole = !chosen && !isFiltered.value;
  // The control that chose the section may have been far down, and may be gone.
  const start = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (chosen) start.current?.scrollIntoView({ block: "nearest" });
    if (document.activeElement === document.body) start.current?.focus({ preventScroll: true });
  }, [chosen]);
  return (
    <>
      <div class="scan-start stack" ref={start} tabIndex={-1}>
        <Tiles scan={scan} />
        <Filters />
      </div>
      <p class="visually-hidden" role="status">
        {isFiltered.value && count(rowsIn(groups), "match", "matches")}
      </p>
      {chosen && (
        <div>
          <Button look="quiet" onClick={() => choose(null)}>
            <ArrowLeft />
            All sections
          </Button>
        </div>
      )}
      {isWhole && <Notices scan={scan} />}
      {isWhole && <Workflow workflow={scan.workflow} />}
      {groups.map((group) => (
        <GroupCard key={group.title} group={group} action={actionOf(group, scan)} />
      ))}
      {groups.length === 0 && isFiltered.value && <NoMatch />}
    </>
  );
}

function NoMatch() {
  const elsewhere = rowsIn(matchingGroups.value);
  const text =
    elsewhere > 0
      ? `Other sections have ${count(elsewhere, "match", "matches")}.`
      : "Try fewer words, or another source.";
  const clear = () => {
    filter.value = NO_FILTER;
  };
  return (
    <Empty icon={SearchX} title="Nothing matches" text={text}>
      {elsewhere > 0 && <Button onClick={() => choose(null)}>Search all sections</Button>}
      <Button onClick={clear}>Clear the search and filters</Button>
    </Empty>
  );
}

function Notices({ scan }: { scan: Scan }) {
  const trouble = settingsTrouble.value;
  return (
    <>
      {trouble && (
        <Notice tone="warn">
          <strong>Any commands that you entered for this folder are left out.</strong>
          <p>{trouble.message}</p>
        </Notice>
      )}
      {scan.markdown_only && (
        <Notice tone="accent">
          <strong>Markdown-only project</strong>
          <p>It holds no code, so there is nothing to build, test or verify.</p>
        </Notice>
      )}
      {scan.asks_for_commands && scan.own_commands.length === 0 && (
        <Notice tone="accent" action={<EnterCommand />}>
          <strong>No command was found that checks this project’s code.</strong>
          <p>If you know one, or can ask a developer, enter it here.</p>
        </Notice>
      )}
      {scan.warnings.length > 0 && (
        <Notice
          tone="warn"
          action={<Button onClick={() => choose("warnings")}>Show warnings</Button>}
        >
          <strong>The scan has {count(scan.warnings.length, "warning")}.</strong>
          <p>Something may be missing from the lists below.</p>
        </Notice>
      )}
    </>
  );
}

function EnterCommand() {
  return (
    <Button
      disabled={busy.value === "scanning"}
      onClick={() => openDialog({ kind: "own-command" })}
    >
      <Plus />
      Enter a command
    </Button>
  );
}

function actionOf({ title }: Group, scan: Scan) {
  if (title === "Quality commands") return <EnterCommand />;
  const canProbe = scan.lsp_settings.enabled && scan.lsp_stacks.length > 0;
  return (
    title === "Language servers" &&
    canProbe && (
      <Button disabled={busy.value !== null} onClick={() => openDialog({ kind: "servers" })}>
        Probe language servers
      </Button>
    )
  );
}
