import { ExternalLink } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { backend } from "../backend";
import type { SignInMethod } from "../backend/types/SignInMethod";
import type { SignInPrompt } from "../backend/types/SignInPrompt";
import { Button } from "../components/Button";
import { Copyable, CopyButton } from "../components/CopyButton";
import { attempt } from "../state/app";
import { cancelSignIn } from "../state/signIn";

type Props = { cli: string; method: SignInMethod; prompt: SignInPrompt | null };

const BEFORE_A_LINK: Record<SignInMethod, string> = {
  browser: "Finish signing in, in the browser or window that opens. It may be behind this one.",
  link: "Getting the sign-in page…",
  switch: "Switching…",
};

/** Takes the card's place while its CLI signs in. The other cards go on. */
export function SignInPanel({ cli, method, prompt }: Props) {
  const panel = useRef<HTMLDivElement>(null);
  // The button that led here is gone.
  useEffect(() => panel.current?.focus(), []);
  useLayoutEffect(() => {
    const element = panel.current;
    const card = element?.closest("section");
    return () => {
      if (element?.contains(document.activeElement)) card?.focus({ preventScroll: true });
    };
  }, []);
  const invitation = prompt?.code
    ? "Open the sign-in page, and enter this code there."
    : "Finish signing in on the sign-in page.";
  return (
    <div class="stack sign-in" ref={panel} tabIndex={-1}>
      <div class="stack" role="status">
        <p>{prompt ? invitation : BEFORE_A_LINK[method]}</p>
        {prompt?.code && (
          <div class="row">
            <code class="sign-in-code">{prompt.code}</code>
            <CopyButton look="quiet" text={prompt.code} />
          </div>
        )}
      </div>
      <div class="row">
        {prompt && (
          <Button look="primary" onClick={() => attempt(backend.openSignInPage(cli))}>
            <ExternalLink />
            Open the sign-in page
          </Button>
        )}
        <Button onClick={() => cancelSignIn(cli)}>Cancel the sign-in</Button>
      </div>
      {prompt && (
        <div class="sign-in-link">
          <small class="muted">
            Or paste the link into the browser that you use for this client.
          </small>
          <Copyable text={prompt.link} />
        </div>
      )}
    </div>
  );
}
