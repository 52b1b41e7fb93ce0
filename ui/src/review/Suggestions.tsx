import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { Stage } from "../backend/types/Stage";
import type { Suggestion } from "../backend/types/Suggestion";
import { KNOWN_STAGES } from "../components/Badges";
import { Button } from "../components/Button";
import { Segments } from "../components/Segments";
import { changeDraft, edit, updateDraft } from "../state/draft";

const TITLE = "Named in this project";
const SHOWN_AT_FIRST = 3;

/** The databases, servers and clusters in the project's own files. None is added by itself. */
export function Suggestions({ suggestions }: { suggestions: Suggestion[] }) {
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => void updateDraft(backend.findSuggestions), []);
  if (suggestions.length === 0) return null;
  const shown = showsAll ? suggestions : suggestions.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="card" aria-label={TITLE}>
      <div>
        <h2>{TITLE}</h2>
        <p class="muted">
          Add the ones that belong to this engagement. Remit took only their names from the files.
        </p>
      </div>
      {shown.map((it) => (
        <SuggestionRow key={`${it.platform} ${it.id}`} of={it} />
      ))}
      {suggestions.length > SHOWN_AT_FIRST && (
        <p>
          <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show ${suggestions.length - SHOWN_AT_FIRST} more`}
          </button>
        </p>
      )}
    </section>
  );
}

function startsWith(stage: Stage | null): string {
  if (stage === null) return "Remit cannot tell its stage. Choose one to add it.";
  return stage === "prod"
    ? "Go ahead: read configuration. Ask: everything else."
    : "Go ahead: read configuration, read data, deploy code, write data. Ask: delete, manage access, read secrets.";
}

function SuggestionRow({ of: { platform, id, file, proposed_stage } }: { of: Suggestion }) {
  const [picked, setPicked] = useState<Stage | null>(null);
  const [isWorking, setIsWorking] = useState(false);
  const stage = picked ?? proposed_stage;
  const settle = async (request: () => Promise<boolean>) => {
    setIsWorking(true);
    const isDone = await request();
    setIsWorking(false);
    // The row goes away, and the keyboard needs somewhere to be.
    if (isDone) setTimeout(focusWhatIsLeft);
  };
  const add = () => stage && settle(() => edit({ kind: "add-suggested", platform, id, stage }));
  const dismiss = () => settle(() => changeDraft(() => backend.dismissSuggestion(platform, id)));
  return (
    <article class="change suggestion" aria-label={`Suggested: ${id}`}>
      <div class="stack">
        <strong>{id}</strong>
        <small class="muted">
          {platform} · named in {file}
          {picked === null && stage !== null && " · stage guessed from these names"}
        </small>
        <small role="status">{startsWith(stage)}</small>
      </div>
      <div class="row">
        <Segments
          label={`Stage of ${id}`}
          value={stage}
          options={KNOWN_STAGES}
          onPick={setPicked}
        />
        <Button disabled={isWorking || stage === null} onClick={add}>
          {stage ? `Add as ${stage.toUpperCase()}` : "Add it"}
        </Button>
        <Button look="quiet" disabled={isWorking} onClick={dismiss}>
          Not this one
        </Button>
      </div>
    </article>
  );
}

function focusWhatIsLeft(): void {
  const places = [".suggestion button", "#undo:enabled", "#add-environment-button"];
  places
    .map((place) => document.querySelector<HTMLElement>(place))
    .find(Boolean)
    ?.focus();
}
