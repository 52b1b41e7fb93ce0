import { actionsInWords } from "../activity/words";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count } from "../components/words";
import { folder, show } from "../state/folder";

/** The map marks them too, but its production rows come last. */
export function ExceptionsNotice() {
  const guarded = folder().exceptions.value.filter(
    ({ stage, covers }) => covers.length > 0 && (stage === "prod" || stage === "unclassified"),
  );
  if (guarded.length === 0) return null;
  return (
    <Notice tone="warn" action={<Button onClick={() => show("activity")}>Show on Activity</Button>}>
      <strong>Production has {count(guarded.length, "timed exception")} now.</strong>
      <p>The agent need not ask for {actionsInWords(guarded)}.</p>
    </Notice>
  );
}
