// Each CLI's report, and the ticks that the user has not yet confirmed.

import { computed } from "@preact/signals";
import { backend } from "../backend";
import type { Report } from "../backend/types/Report";
import { attempt } from "./app";
import { changeDraft } from "./draft";
import { closeDialog, folder, newDiscovery, show } from "./folder";

/** Null until the user consents. */
export const reports = computed(() => folder().discovery.value?.reports.value ?? null);
export const findings = computed(() => (reports.value ?? []).flatMap((it) => it.environments));
export const isSigningIn = (report: Report): boolean =>
  discovery().signIns.value[report.cli]?.kind === "waiting";
/** A CLI that is signing in is at none. */
export const atStep = (kind: Report["step"]["kind"]): Report[] =>
  (reports.value ?? []).filter((report) => report.step.kind === kind && !isSigningIn(report));

/** For what is done to a report, which means that there is one. */
const discovery = () => folder().discovery.value ?? newDiscovery();

export function startDiscovery(clis: string[]): void {
  const started = newDiscovery();
  folder().discovery.value = started;
  closeDialog();
  show("discover");
  void attempt(
    backend.startDiscovery(clis, (latest) => {
      started.reports.value = latest;
    }),
  );
}

/** With them goes the message about a sign-in that failed. */
function forgetTicks(cli: string): void {
  const { ticks, signIns } = discovery();
  signIns.value = { ...signIns.value, [cli]: undefined };
  ticks.value = Object.fromEntries(
    Object.entries(ticks.value).filter(([key]) => !key.startsWith(`${cli} `)),
  );
}

export function pickedLogins(cli: string): string[] {
  const logins = reports.value?.find((report) => report.cli === cli)?.logins ?? [];
  return logins.filter((login) => login.picked).map((login) => login.name);
}

/** For a CLI that starts over. If it asks for its logins, these start ticked. */
export function resetTicks(cli: string, logins: string[]): void {
  const { ticks } = discovery();
  forgetTicks(cli);
  ticks.value = { ...ticks.value, [`${cli} choose-logins`]: new Set(logins) };
}

export function checkAgain(cli: string, choose = false): void {
  if (choose) resetTicks(cli, pickedLogins(cli));
  else forgetTicks(cli);
  void attempt(backend.checkAgain(cli, choose));
}

const stepOf = (report: Report) => `${report.cli} ${report.step.kind}`;

/** The logins or environments ticked at the step that the report is at. */
export function ticked(report: Report): ReadonlySet<string> {
  const initial = () =>
    report.step.kind === "choose-logins"
      ? report.logins.filter((it) => it.starts_picked).map((it) => it.name)
      : report.choices.filter((it) => it.starts_ticked).map((it) => it.key);
  return discovery().ticks.value[stepOf(report)] ?? new Set(initial());
}

export function tick(report: Report, keys: string[], on: boolean): void {
  const { ticks } = discovery();
  const next = new Set(ticked(report));
  const rivalsOf = new Map(report.choices.map((choice) => [choice.key, choice.rivals]));
  for (const key of keys) {
    if (on) next.add(key);
    else next.delete(key);
    if (on) for (const rival of rivalsOf.get(key) ?? []) next.delete(rival);
  }
  ticks.value = { ...ticks.value, [stepOf(report)]: next };
}

/** The environments to list without connecting to them, if they are ticked. It outlasts “Check again”. */
export function unconnected(report: Report): ReadonlySet<string> {
  const initial = report.choices.filter((it) => it.starts_unconnected).map((it) => it.key);
  return discovery().ticks.value[`unconnected ${report.cli}`] ?? new Set(initial);
}

export function setUnconnected(report: Report, key: string, on: boolean): void {
  const { ticks } = discovery();
  const others = [...unconnected(report)].filter((it) => it !== key);
  const next = new Set(on ? [...others, key] : others);
  ticks.value = { ...ticks.value, [`unconnected ${report.cli}`]: next };
}

/** The reports on which a step was taken. The next one can come after the reply. */
const actedOn = new WeakSet<Report>();

/** A second click can arrive before the report that takes the button away. */
function takeStep(report: Report, request: () => Promise<null>): void {
  const [step, { stepsUnderWay }] = [stepOf(report), discovery()];
  if (stepsUnderWay.has(step) || actedOn.has(report)) return;
  stepsUnderWay.add(step);
  void attempt(request()).then((reply) => {
    stepsUnderWay.delete(step);
    if (reply !== undefined) actedOn.add(report);
  });
}

export function pickLogins(report: Report, names: string[]): void {
  takeStep(report, () => backend.pickLogins(report.cli, names));
}

export function readRoles(): void {
  for (const report of atStep("choose-environments")) {
    const keys = [...ticked(report)];
    const request = () => backend.readRoles(report.cli, keys, [...unconnected(report)]);
    if (keys.length > 0) takeStep(report, request);
  }
}

/** For a login that Remit picked because it was the only one. */
export function leaveOutLogins(report: Report): void {
  forgetTicks(report.cli);
  takeStep(report, () => backend.leaveOutLogins(report.cli));
}

export async function openReview(): Promise<void> {
  if (await changeDraft(backend.reviewFindings)) show("review");
}
