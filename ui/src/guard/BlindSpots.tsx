import { Notice } from "../components/Notice";

export function BlindSpots() {
  return (
    <Notice tone="accent">
      <p>
        <strong>Remit catches an agent’s mistakes. It does not lock the agent in.</strong> It checks
        commands for the tools that it knows. It cannot see what other programs do, what happens in
        a browser, or what a pipeline does after a push. If you add a permission in words of your
        own, it is only advice, and skips no prompt.
      </p>
    </Notice>
  );
}
