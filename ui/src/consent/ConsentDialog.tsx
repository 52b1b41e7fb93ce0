import "./consent.css";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { Offer } from "../backend/types/Offer";
import { Button } from "../components/Button";
import { Modal, Question } from "../components/Modal";
import { Notice } from "../components/Notice";
import { Working } from "../components/Working";
import { attempt } from "../state/app";
import { startDiscovery } from "../state/discovery";
import { closeDialog, folder, show } from "../state/folder";
import { NothingInstalled } from "./NothingInstalled";
import { OfferRow } from "./OfferRow";

export function ConsentDialog() {
  const [offers, setOffers] = useState<Offer[] | null>(null);
  const [answers, setAnswers] = useState<Record<string, boolean>>({});
  const [located, setLocated] = useState<Record<string, string>>({});
  const look = async () => {
    const found = await attempt(Promise.all([backend.offers(), backend.locatedClis()]));
    setOffers(found?.[0] ?? []);
    setLocated(found?.[1] ?? {});
  };
  useEffect(() => void look(), []);
  const hasNone = offers !== null && offers.length > 0 && offers.every((offer) => !offer.path);
  const canFillIn = !folder().view.value?.locked;

  // An extra never starts ticked, and counts only with its CLI.
  const agreed = (offers ?? [])
    .filter((offer) => offer.path && (answers[offer.cli] ?? offer.starts_ticked))
    .flatMap(({ cli, extra }) => (extra && answers[extra[0]] ? [cli, extra[0]] : [cli]));
  const byHand = () => {
    closeDialog();
    show("review");
  };
  const actions = (
    <>
      {canFillIn && !hasNone && (
        <Button look="quiet" onClick={byHand}>
          Fill in by hand
        </Button>
      )}
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look={hasNone ? undefined : "primary"}
        disabled={agreed.length === 0}
        onClick={() => startDiscovery(agreed)}
      >
        Run checks
      </Button>
      {canFillIn && hasNone && (
        <Button look="primary" onClick={byHand}>
          Fill in by hand
        </Button>
      )}
    </>
  );
  return (
    <Modal title="Look at what your logins can do?" actions={actions}>
      <Question>{hasNone ? <NothingInstalled canFillIn={canFillIn} /> : <Intro />}</Question>
      {offers === null ? (
        <Working text="Looking for the programs on this computer" />
      ) : (
        <ul class="card">
          {offers.map((offer) => (
            <OfferRow
              key={offer.cli}
              offer={offer}
              located={located[offer.cli]}
              agreed={agreed}
              onAgree={(id, yes) => setAnswers({ ...answers, [id]: yes })}
              onLookAgain={look}
            />
          ))}
        </ul>
      )}
    </Modal>
  );
}

function Intro() {
  if (folder().isSample) {
    return (
      <Notice tone="accent">
        <strong>This is the sample. Nothing is run, and your own logins are not touched.</strong>
        <p>In a real project, Remit would run these read-only commands once you agree.</p>
      </Notice>
    );
  }
  return (
    <p class="muted">
      Remit asks the programs that you tick what your logins can do. These checks only read, and can
      appear in the client’s audit log. They never sign in, switch accounts or change a setting. If
      one has a side effect, it is named below.
    </p>
  );
}
