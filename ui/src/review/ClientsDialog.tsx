import "./clients.css";
import { Trash2 } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { backend } from "../backend";
import type { ClientChoice } from "../backend/types/ClientChoice";
import type { ClientEdit } from "../backend/types/ClientEdit";
import type { ClientsView } from "../backend/types/ClientsView";
import type { ClientView } from "../backend/types/ClientView";
import type { DoubtView } from "../backend/types/DoubtView";
import type { FindingView } from "../backend/types/FindingView";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { Notes, Notice } from "../components/Notice";
import { Segments } from "../components/Segments";
import { changeDraft } from "../state/draft";
import { closeDialog, folder, openDialog } from "../state/folder";
import { ClientDoubts } from "./ClientDoubts";

const FORM = "add-client";
const CHOICES = [
  ["keep", "Keep"],
  ["anonymize", "Anonymize"],
] as const;

const editClients = (edit: ClientEdit) => changeDraft(() => backend.editClients(edit));

/** Above the Save button, for a name or a stand-in that waits for a decision. */
export function ClientFinding({ found, name }: { found: FindingView; name: string }) {
  const client = folder().view.value?.clients.listed.find((listed) => listed.name === name);
  const text = (
    <p>
      <strong>{found.message}</strong> {found.advice}
    </p>
  );
  if (!client) {
    return (
      <Notice tone="accent">
        {text}
        <StandInForm standIn={name} />
      </Notice>
    );
  }
  if (client.choice === null) {
    return (
      <Notice tone="accent" action={<ClientChoices name={name} choice={null} />}>
        {text}
      </Notice>
    );
  }
  const decide = <Button onClick={() => openDialog({ kind: "clients" })}>Decide</Button>;
  return (
    <Notice tone="accent" action={decide}>
      <p>
        <strong>{found.message}</strong> Remit replaces only what it is sure of.
      </p>
    </Notice>
  );
}

function StandInForm({ standIn }: { standIn: string }) {
  const form = useId();
  const [name, setName] = useState("");
  const identify = (name: string | null) =>
    editClients({ kind: "identify", stand_in: standIn, name });
  const submit = (event: Event) => {
    event.preventDefault();
    void identify(name);
  };
  return (
    <form id={form} class="row stand-in-form" onSubmit={submit}>
      <input
        type="text"
        aria-label={`The name behind ${standIn}`}
        placeholder="The client’s name"
        autocomplete="off"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button form={form} disabled={name.trim() === ""}>
        Keep it anonymized
      </Button>
      <Button look="quiet" onClick={() => identify(null)}>
        Go on without
      </Button>
    </form>
  );
}

function ClientChoices({ name, choice }: { name: string; choice: ClientChoice | null }) {
  return (
    <Segments
      label={`What to do with ${name}`}
      value={choice}
      options={CHOICES}
      onPick={(choice) => editClients({ kind: "choose", name, choice })}
    />
  );
}

export function ClientsDialog({ view }: { view: ClientsView }) {
  const clients = view.listed;
  const [name, setName] = useState("");
  // A page that was just refused, or another window, may have added to the list.
  useEffect(() => void changeDraft(backend.lookAgain), []);
  const add = async (event: Event) => {
    event.preventDefault();
    if (await editClients({ kind: "add", name })) setName("");
  };
  // A name that is typed and not yet added must not be taken for anonymized.
  const done = async () => {
    if (name.trim() === "" || (await editClients({ kind: "add", name }))) closeDialog();
  };
  return (
    <Modal
      title="Client names"
      size={clients.some((client) => client.doubts.length > 0) ? "large" : undefined}
      actions={<Button onClick={done}>Done</Button>}
    >
      <p class="muted">
        The file is usually committed. List the names that may not belong in it, and choose for
        each. The list stays on this computer.
      </p>
      {view.unknown_stand_ins.map((standIn) => (
        <Notice key={standIn} tone="accent">
          <strong>Whom does {standIn} in the file stand for?</strong>
          <StandInForm standIn={standIn} />
        </Notice>
      ))}
      <form id={FORM} class="row client-form" onSubmit={add}>
        <input
          type="text"
          aria-label="A client’s name"
          placeholder="A client’s name, or a short form of it"
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button form={FORM} disabled={name.trim() === ""}>
          Add
        </Button>
      </form>
      {clients.length > 0 && (
        <ul class="card">
          {clients.map((client) => (
            <Client key={client.name} client={client} />
          ))}
        </ul>
      )}
    </Modal>
  );
}

function Client({ client }: { client: ClientView }) {
  const { name, choice, stand_in, stays_in, doubts } = client;
  const decide = (decided: DoubtView[], choice: ClientChoice) =>
    editClients({ kind: "decide", name, doubts: decided.map((doubt) => doubt.id), choice });
  return (
    <li class="stack">
      <div class="row">
        <strong>{name}</strong>
        {choice === "anonymize" && <span class="muted">is saved as {stand_in}</span>}
        <span class="row push">
          <ClientChoices name={name} choice={choice} />
          <Button
            look="quiet"
            label={`Remove ${name}`}
            onClick={() => editClients({ kind: "remove", name })}
          >
            <Trash2 />
          </Button>
        </span>
      </div>
      <ClientDoubts doubts={doubts} decide={decide} />
      {stays_in.length > 0 && (
        <div>
          <small>Ids and logins must keep working, so these still hold the name:</small>
          <Notes notes={stays_in} />
        </div>
      )}
    </li>
  );
}
