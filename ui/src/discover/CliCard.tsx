import { ChevronDown, ChevronUp, RefreshCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { backend } from "../backend";
import type { Environment } from "../backend/types/Environment";
import type { Report } from "../backend/types/Report";
import { ReachBadges, StageBadge } from "../components/Badges";
import { Button } from "../components/Button";
import { Notes, ProblemNotice } from "../components/Notice";
import { Roles } from "../components/Roles";
import { Working } from "../components/Working";
import { attempt, platformOf } from "../state/app";
import { checkAgain, leaveOutLogins } from "../state/discovery";
import { signInOf } from "../state/signIn";
import { AnotherSignIn } from "./AnotherSignIn";
import { CardStatus } from "./CardStatus";
import { cardId } from "./cards";
import { EnvironmentPicker } from "./EnvironmentPicker";
import { Login } from "./Login";
import { LoginPicker } from "./LoginPicker";
import { SignInPanel } from "./SignInPanel";
import { TroubleAdvice } from "./TroubleAdvice";
import { UsedElsewhere } from "./UsedElsewhere";

export function CliCard({ report }: { report: Report }) {
  const { name } = platformOf(report.cli);
  const [isUnfolded, setUnfolded] = useState(false);
  const signIn = signInOf(report.cli);
  const isSigningIn = signIn?.kind === "waiting";
  const isFinished = report.progress === "ready";
  return (
    <section class="card cli" id={cardId(report)} tabIndex={-1} aria-label={name}>
      <div class="row cli-head">
        <h2>{name}</h2>
        {isSigningIn ? <Working text="Signing in" /> : <CardStatus report={report} />}
        {report.progress !== "working" && !isSigningIn && (
          <span class="row push">
            <CardActions report={report} />
            {isFinished && (
              <button
                type="button"
                class="button quiet"
                aria-expanded={isUnfolded}
                onClick={() => setUnfolded(!isUnfolded)}
              >
                Details
                {isUnfolded ? <ChevronUp /> : <ChevronDown />}
              </button>
            )}
          </span>
        )}
      </div>
      {signIn?.kind === "failed" && (
        <div>
          <ProblemNotice tone="danger" of={signIn.problem} />
        </div>
      )}
      {isSigningIn ? (
        <SignInPanel cli={report.cli} method={signIn.method} prompt={signIn.prompt} />
      ) : (
        <CardBody report={report} isFolded={isFinished && !isUnfolded} />
      )}
    </section>
  );
}

function CardActions({ report }: { report: Report }) {
  const canPick = report.logins.some((login) => login.can_pick);
  const hasOnlyLogin = report.logins.length === 1 && report.logins[0]?.picked === true;
  const locate = () => attempt(backend.locateCli(report.cli)).then(() => checkAgain(report.cli));
  return (
    <>
      {report.step.kind !== "choose-logins" && canPick && !hasOnlyLogin && (
        <Button look="quiet" onClick={() => checkAgain(report.cli, true)}>
          Change logins
        </Button>
      )}
      {hasOnlyLogin && (
        <Button look="quiet" onClick={() => leaveOutLogins(report)}>
          Not this client’s
        </Button>
      )}
      {report.status === "not-installed" && (
        <Button look="quiet" onClick={locate}>
          Locate it myself
        </Button>
      )}
      <Button look="quiet" onClick={() => checkAgain(report.cli)}>
        <RefreshCw />
        Check again
      </Button>
    </>
  );
}

/** Folded, it keeps what could be wrong: whose login it is, and each stage and level. */
function CardBody({ report, isFolded }: { report: Report; isFolded: boolean }) {
  const { step } = report;
  const nonePickable = report.logins.every((login) => !login.can_pick);
  const logins = report.logins.filter((login) => login.picked || nonePickable);
  const hasNoPick = step.kind === "done" && !report.logins.some((login) => login.picked);
  const offersSignIn = logins.some((login) => login.picked && login.trouble?.sign_in);
  const isLeftOut = hasNoPick && !nonePickable && !report.trouble;
  return (
    <>
      {report.trouble && (
        <div>
          <TroubleAdvice report={report} />
        </div>
      )}
      {step.kind === "choose-logins" && <LoginPicker report={report} />}
      {logins.map((login) => (
        <Login key={login.name} report={report} login={login} isFolded={isFolded} />
      ))}
      {report.notes.length > 0 && <Notes notes={report.notes} />}
      {isLeftOut && (
        <p class="muted">No login was checked, and nothing from here goes into the file.</p>
      )}
      {report.progress === "nothing-found" && (
        <p class="muted">No {platformOf(report.cli).nouns} were found.</p>
      )}
      {step.kind === "choose-environments" && <EnvironmentPicker report={report} />}
      {report.environments.map((found) => (
        <Finding key={found.key} report={report} found={found} isFolded={isFolded} />
      ))}
      {step.kind === "done" && !isFolded && !offersSignIn && <AnotherSignIn report={report} />}
    </>
  );
}

type FindingProps = { report: Report; found: Environment; isFolded: boolean };

function Finding({ report, found, isFolded }: FindingProps) {
  const choice = report.choices.find(({ key }) => key === found.key);
  return (
    <article class={`stack finding ${isFolded ? "folded" : ""}`} aria-label={found.name}>
      <div class="row">
        <StageBadge stage={found.stage} />
        <h3>{found.name}</h3>
        {choice?.is_used_elsewhere && <UsedElsewhere />}
        {found.check_stage && <span class="badge tone-warn">Check this stage</span>}
        <span class="push">
          <ReachBadges reach={found} />
        </span>
      </div>
      {isFolded ? (
        found.access === "unknown" && <Notes notes={found.notes} />
      ) : (
        <>
          <small class="muted">{found.stage_reason}</small>
          <Roles of={found} />
        </>
      )}
    </article>
  );
}
