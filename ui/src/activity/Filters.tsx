import type { AnswerFilter } from "../backend/types/AnswerFilter";
import type { EnvironmentFilter } from "../backend/types/EnvironmentFilter";
import type { EnvironmentName } from "../backend/types/EnvironmentName";
import { Select } from "../components/Select";
import { ANSWERS } from "../guard/answers";
import { folder } from "../state/folder";
import type { LiveRecord } from "./useRecord";
import { dayTitle, environmentTitle, localDate, monthAndYear } from "./words";

type Option<T> = [value: T | null, text: string];

const ANSWER_OPTIONS: Option<AnswerFilter>[] = [
  [null, "All answers"],
  ...(["allow", "ask", "deny", "silent"] as const).map(
    (verdict): Option<AnswerFilter> => [{ verdict }, ANSWERS[verdict].word],
  ),
  ["refused", "All that was refused"],
  ["exceptions", "Exceptions"],
];

type Props = { record: LiveRecord; environments: EnvironmentName[] };

export function Filters({ record, environments }: Props) {
  const { environment, answer, until } = folder().activityFilter.value;
  return (
    <>
      <Filter
        label="Environment"
        value={environment}
        options={environmentOptions(environments, environment)}
        onPick={(environment) => record.filter({ environment })}
      />
      <Filter
        label="Answer"
        value={answer}
        options={ANSWER_OPTIONS}
        onPick={(answer) => record.filter({ answer })}
      />
      <Filter
        label="Up to"
        value={until}
        options={timeOptions(until)}
        onPick={(until) => record.filter({ until })}
      />
    </>
  );
}

type FilterProps<T> = {
  label: string;
  value: T | null;
  options: Option<T>[];
  onPick: (value: T | null) => void;
};

/** A select holds only text, so the values pass through it as JSON. The first of twins is kept. */
function Filter<T>({ label, value, options, onPick }: FilterProps<T>) {
  const texts = new Map<string, string>();
  for (const [option, text] of options) {
    const key = JSON.stringify(option);
    texts.set(key, texts.get(key) ?? text);
  }
  return (
    <Select
      label={label}
      value={JSON.stringify(value)}
      options={[...texts]}
      onPick={(picked) => onPick(JSON.parse(picked))}
    />
  );
}

/** The one that is picked stays listed, even once the file has lost it. */
function environmentOptions(listed: EnvironmentName[], picked: EnvironmentFilter | null) {
  const all = picked && typeof picked === "object" ? [...listed, picked.one] : listed;
  const title = (one: EnvironmentName) =>
    listed.filter((it) => it.name === one.name && it.platform === one.platform).length > 1
      ? `${one.name} (${one.id ?? one.url ?? one.platform})`
      : environmentTitle(one);
  const options: Option<EnvironmentFilter>[] = [
    [null, "All environments"],
    ["production", "All of production"],
    ["unknown", "Unknown targets"],
  ];
  return options.concat(all.map((one) => [{ one }, title(one)]));
}

/** The end of each month that the record can reach, and a day that was picked in the chart. */
function timeOptions(picked: string | null): Option<string>[] {
  const today = new Date();
  const options: Option<string>[] = [[null, "Up to now"]];
  for (let back = 0; back < 12; back++) {
    const end = new Date(Date.UTC(today.getFullYear(), today.getMonth() - back, 0));
    const date = end.toISOString().slice(0, 10);
    options.push([date, `Up to the end of ${monthAndYear(localDate(date))}`]);
  }
  if (picked) options.push([picked, `Up to ${dayTitle(localDate(picked).toISOString())}`]);
  return options;
}
