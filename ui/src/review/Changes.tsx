import {
  ArrowDown,
  ArrowUp,
  KeyRound,
  Link2,
  Minus,
  Pencil,
  Plus,
  ShieldAlert,
} from "lucide-preact";
import type { ChangeKind } from "../backend/types/ChangeKind";
import type { ChangeView } from "../backend/types/ChangeView";
import type { RefreshView } from "../backend/types/RefreshView";
import { StageBadge } from "../components/Badges";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { Notes } from "../components/Notice";
import { Segments } from "../components/Segments";
import { count } from "../components/words";
import { edit } from "../state/draft";

const KINDS = {
  production: { text: "Production", Icon: ShieldAlert, tone: "tone-danger" },
  rerouted: { text: "Other login", Icon: KeyRound, tone: "tone-warn" },
  new: { text: "New", Icon: Plus, tone: "tone-accent" },
  gone: { text: "Gone", Icon: Minus, tone: "tone-danger" },
  wider: { text: "Wider", Icon: ArrowUp, tone: "tone-warn" },
  narrower: { text: "Narrower", Icon: ArrowDown, tone: "tone-warn" },
  changed: { text: "Details", Icon: Pencil, tone: "" },
  recognized: { text: "Same one?", Icon: Link2, tone: "" },
} satisfies Record<ChangeKind, unknown>;

const ANSWERS = [
  ["accept", "Accept"],
  ["decline", "Decline"],
] as const;

const decide = (changes: ChangeView[], accept: boolean | null) =>
  edit({ kind: "decide", changes: changes.map((change) => change.key), accept });

/** What discovering again found, for the user to accept or decline. */
export function Changes({ refresh, hasFile }: { refresh: RefreshView; hasFile: boolean }) {
  const { changes, unchecked, unchanged } = refresh;
  const open = changes.filter((change) => change.accepted === null);
  const title = hasFile ? "Since the last review" : "Found by discovery";
  // "No changes" would claim something of what was not checked.
  const facts = [
    changes.length > 0 && count(changes.length, "change"),
    changes.length === 0 && unchecked.length === 0 && "No changes",
    changes.length === 0 && unchanged === 0 && unchecked.length > 0 && "Nothing could be checked",
    unchanged > 0 && `${unchanged} as before`,
    unchecked.length > 0 && `${unchecked.length} not checked`,
    open.length > 0 && hasFile && "Decline keeps an entry as it is",
  ];
  return (
    <section class="card" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
        {open.length > 1 && (
          <span class="row push">
            <Button look="quiet" onClick={() => decide(open, true)}>
              Accept the {open.length < changes.length ? "rest" : `${open.length} changes`}
            </Button>
            <Button look="quiet" onClick={() => decide(open, false)}>
              Decline {open.length < changes.length ? "the rest" : "them"}
            </Button>
          </span>
        )}
      </div>
      {changes.map((change) => (
        <Change key={change.key} change={change} />
      ))}
      {unchecked.length > 0 && (
        <div class="stack">
          <p>
            <strong>Not checked.</strong>{" "}
            <span class="muted">These stay as they are, and so does the review date.</span>
          </p>
          <Notes notes={unchecked.map(({ name, reason }) => `${name}: ${reason}`)} />
        </div>
      )}
    </section>
  );
}

function Change({ change }: { change: ChangeView }) {
  const { text, Icon, tone } = KINDS[change.kind];
  const answer = change.accepted === null ? null : change.accepted ? "accept" : "decline";
  const main =
    change.kind === "rerouted" ? ["Login", "Signs in as", "Role", "Access"] : ["Role", "Access"];
  const major = change.differences.filter(({ what }) => main.includes(what));
  const minor = change.differences.filter(({ what }) => !main.includes(what));
  return (
    <article class="change" aria-label={`${text}: ${change.name}`}>
      <div class="stack">
        <div class="row">
          <span class={`badge kind ${tone}`}>
            <Icon />
            {text}
          </span>
          <h3>{change.name}</h3>
          <StageBadge stage={change.stage} />
        </div>
        <small class="muted">{[change.platform, change.login].filter(Boolean).join(" · ")}</small>
        <p>{change.what_happened}</p>
        <Differences of={major.length > 0 ? major : minor} />
        <p class="muted">{change.effect}</p>
        {major.length > 0 && minor.length > 0 && (
          <Disclosure label={`It also records ${count(minor.length, "detail")}`}>
            <Differences of={minor} />
          </Disclosure>
        )}
      </div>
      <Segments
        label={`Decide on ${change.name}`}
        value={answer}
        options={ANSWERS}
        onPick={(picked) => decide([change], picked === answer ? null : picked === "accept")}
      />
    </article>
  );
}

function Differences({ of }: { of: ChangeView["differences"] }) {
  if (of.length === 0) return null;
  return (
    <dl class="differences">
      {of.flatMap(({ what, before, after }) => [
        <dt key={what}>{what}</dt>,
        <dd key={`${what} values`}>
          {before && <div class="muted">Was: {before}</div>}
          <div>
            {before && <strong>Now: </strong>}
            {after}
          </div>
        </dd>,
      ])}
    </dl>
  );
}
