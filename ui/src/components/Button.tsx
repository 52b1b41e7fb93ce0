import type { ComponentChildren } from "preact";

type Props = {
  id?: string;
  look?: "primary" | "quiet" | "danger";
  onClick?: () => void;
  disabled?: boolean;
  /** Submits the form with this id. */
  form?: string;
  /** For a button whose text does not say enough by itself. */
  label?: string;
  describedBy?: string;
  children: ComponentChildren;
};

export function Button({ look, label, describedBy, onClick, children, ...rest }: Props) {
  return (
    <button
      type={rest.form ? "submit" : "button"}
      class={`button ${look ?? ""}`}
      aria-label={label}
      title={label}
      aria-describedby={describedBy}
      onClick={() => onClick?.()}
      {...rest}
    >
      {children}
    </button>
  );
}
