import { useState } from "preact/hooks";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count } from "../components/words";
import { edit } from "../state/draft";

const MOST_NAMED = 3;

/** One click for every production environment that lacks it. The draft uses no Never by itself. */
export function NeverOffer({ names }: { names: string[] }) {
  const [isWorking, setIsWorking] = useState(false);
  if (names.length === 0) return null;
  const where = names.length > MOST_NAMED ? count(names.length, "environment") : names.join(", ");
  const accept = async () => {
    setIsWorking(true);
    const isDone = await edit({ kind: "refuse-in-production" });
    setIsWorking(false);
    // The offer goes away, and the keyboard needs somewhere to be.
    if (isDone) setTimeout(() => document.getElementById("undo")?.focus());
  };
  return (
    <Notice
      tone="accent"
      action={
        <Button disabled={isWorking} onClick={accept}>
          Set both to Never
        </Button>
      }
    >
      <strong>Rule out deleting and managing access in production?</strong>
      <p>They are then refused in {where}, even if the agent asks and you say yes.</p>
    </Notice>
  );
}
