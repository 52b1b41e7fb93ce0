import { ChevronRight } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { CallView } from "../backend/types/CallView";
import type { StepView } from "../backend/types/StepView";
import { StageBadge } from "../components/Badges";
import { Copyable } from "../components/CopyButton";
import { AnswerBadge } from "../guard/answers";
import { Offers } from "./Offers";
import { actionName, agentTitle, clockTime, environmentTitle } from "./words";

type Props = { time: string; call: CallView; onChange: () => Promise<void> };

export function CallEntry({ time, call, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  const [first, ...others] = call.steps;
  const wasStopped = call.verdict === "ask" || call.verdict === "deny";
  // Production shows even where another step decided the answer.
  const shown = others.filter((step) => isOpen || isProduction(step));
  const offers = (
    <Offers time={time} call={call} onChange={onChange} keepFocus={() => toggle.current?.focus()} />
  );
  return (
    <li
      class={`entry ${call.reaches_production ? "is-prod" : ""} ${isOpen ? "is-open" : ""}`}
      aria-label={`${actionOf(first)} in ${placeOf(first)}`}
    >
      <time dateTime={time}>{clockTime(time)}</time>
      <div class="entry-body">
        <div class="entry-head">
          <StepTitle step={first} />
          <small class="muted">
            {agentTitle(call.agent)} · {outcome(call)}
          </small>
          <AnswerBadge answer={call.verdict} />
        </div>
        {shown.map((step, index) => (
          <div class="entry-head" key={`${index} ${step.action}`}>
            <StepTitle step={step} />
            <AnswerBadge answer={step.verdict} />
          </div>
        ))}
        <div class="entry-reason">
          <small class="muted">
            {call.reason} <Told call={call} />
          </small>
          <button
            type="button"
            class="link"
            ref={toggle}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            Command
            <ChevronRight />
          </button>
        </div>
        {isOpen && <Copyable text={call.command} />}
        {(wasStopped || isOpen) && offers}
      </div>
    </li>
  );
}

const isProduction = ({ stage }: StepView) => stage === "prod" || stage === "unclassified";
/** A read that is about no single environment. */
const hasNoTarget = (step?: StepView) => !step?.environment && step?.verdict === "silent";
const placeOf = (step?: StepView) =>
  (step?.environment && environmentTitle(step.environment)) ??
  (hasNoTarget(step) ? "No environment" : "Unknown environment");

function actionOf(step?: StepView): string {
  if (step?.action === "any write") return "a change of unknown kind";
  return step?.action ? actionName(step.environment, step.action) : "action unknown";
}

function StepTitle({ step }: { step?: StepView }) {
  return (
    <>
      {step?.stage ? (
        <StageBadge stage={step.stage} />
      ) : (
        <span class="stage stage-unclassified">{hasNoTarget(step) ? "None" : "Unknown"}</span>
      )}
      <p>
        <strong>{placeOf(step)}</strong> · {actionOf(step)}
        {step?.is_by_exception && <span class="muted">, by exception</span>}
      </p>
    </>
  );
}

function outcome({ answer, ran }: CallView): string {
  if (answer === "deny") return "Refused";
  if (ran === null) return "Not reported whether it ran";
  return ran ? "Ran" : "Did not run";
}

/** Where the agent was told something other than what the rules say. */
function Told({ call: { verdict, answer, agent } }: { call: CallView }) {
  if (verdict === answer) return null;
  const title = agentTitle(agent);
  return answer === "deny" ? (
    <strong>The rule is Ask, but {title} could not ask you, so it was refused.</strong>
  ) : (
    <>Remit could not skip the prompt in {title}, so its own settings decided.</>
  );
}
