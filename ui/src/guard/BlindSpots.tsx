import { Notice } from "../components/Notice";

export function BlindSpots() {
  return (
    <Notice tone="accent">
      <p>
        <strong>It protects against mistakes, and is no sandbox.</strong> It cannot see inside
        programs and SDKs, tools that it does not know, a browser, or a pipeline that a push starts.
        A permission in your own words lets no command through.
      </p>
    </Notice>
  );
}
