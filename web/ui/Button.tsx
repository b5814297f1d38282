import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes } from "preact";
import { isNarrow } from "./narrow";
import "./button.css";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  variant?: "outline" | "primary" | "quiet";
  icon?: LucideIcon;
  small?: boolean;
  /** When the icon stands alone. The label is still the button's name. */
  iconOnly?: "always" | "narrow";
}

export function Button({ variant = "outline", icon: Icon, small, iconOnly, children, ...rest }: ButtonProps) {
  const isIconOnly = iconOnly === "always" || (iconOnly === "narrow" && isNarrow.value);
  const title = isIconOnly && typeof children === "string" ? children : undefined;
  return (
    <button
      type="button"
      class={`button ${variant}`}
      data-small={small}
      data-icon-only={isIconOnly}
      title={title}
      {...rest}
    >
      {Icon && <Icon size={small ? 14 : 16} aria-hidden />}
      <span>{children}</span>
    </button>
  );
}
