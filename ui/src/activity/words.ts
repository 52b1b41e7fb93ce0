// How the record's names and times read.

import type { ActionId } from "../backend/types/ActionId";
import type { EnvironmentAction } from "../backend/types/EnvironmentAction";
import type { EnvironmentName } from "../backend/types/EnvironmentName";
import { platforms } from "../state/app";
import { folder } from "../state/folder";

const format = (options: Intl.DateTimeFormatOptions) => {
  const formatter = new Intl.DateTimeFormat("en-GB", options);
  return (time: string | Date) => formatter.format(new Date(time));
};
export const clockTime = format({ timeStyle: "short" });
export const dateAndTime = format({ dateStyle: "medium", timeStyle: "short" });
export const fullDate = format({ dateStyle: "full" });
export const weekday = format({ weekday: "short" });
export const monthAndYear = format({ month: "long", year: "numeric" });

/** A date as the backend writes it, which JavaScript would otherwise take for midnight in UTC. */
export const localDate = (date: string) => new Date(`${date}T12:00`);

export function dayTitle(time: string): string {
  const [day, yesterday] = [fullDate(time), new Date()];
  yesterday.setDate(yesterday.getDate() - 1);
  if (day === fullDate(new Date())) return "Today";
  return day === fullDate(yesterday) ? "Yesterday" : day;
}

export function agentTitle(name: string): string {
  return folder().connections.value?.agents.find((it) => it.name === name)?.title ?? name;
}

/** By its id, or by the label that the record has. */
export function actionName(environment: EnvironmentName | null, action: ActionId | string): string {
  const own = platforms.value.filter((it) => !environment || it.name === environment.platform);
  const catalogue = own.flatMap((it) => it.catalogue);
  return catalogue.find(({ id, label }) => id === action || label === action)?.name ?? action;
}

/** "fab-prod (AWS)", where the file has that name on another platform too. */
export function environmentTitle({ name, platform }: EnvironmentName): string {
  const rows = folder().view.value?.saved?.rows ?? [];
  const isShared = rows.some((row) => row.name === name && row.known_platform !== platform);
  return isShared ? `${name} (${platform})` : name;
}

/** "“deploy code” in Web Prod and “delete” in Web Dev". */
export function actionsInWords(actions: EnvironmentAction[]): string {
  const each = actions.map(
    ({ environment, action }) =>
      `“${actionName(environment, action)}” in ${environmentTitle(environment)}`,
  );
  return new Intl.ListFormat("en-GB").format(new Set(each));
}
