import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { moveFocus, useWindowEvent } from "./events";
import "./menu.css";

const ITEMS = "[role^=menuitem]";
const MARGIN = 8;

interface MenuProps extends Pick<ButtonProps, "variant" | "icon" | "iconOnly" | "small"> {
  label: string;
  /** They exist only while the menu is open. */
  children: ComponentChildren;
}

export function Menu({ label, children, ...button }: MenuProps) {
  const isOpen = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  const close = () => {
    isOpen.value = false;
    // The item that was chosen may have put the focus where it is needed next.
    if (root.current?.contains(document.activeElement)) root.current.querySelector("button")?.focus();
  };
  const closeIfOutside = ({ target }: Event) => {
    if (target instanceof Node && !root.current?.contains(target)) isOpen.value = false;
  };
  const toggle = () => {
    isOpen.value = !isOpen.value;
  };
  useWindowEvent("pointerdown", closeIfOutside);
  useWindowEvent("focusin", closeIfOutside);
  return (
    <div class="menu-root" ref={root}>
      <Button {...button} aria-haspopup="menu" aria-expanded={isOpen.value} onClick={toggle}>
        {label}
      </Button>
      {isOpen.value && (
        <Popup label={label} close={close}>
          {children}
        </Popup>
      )}
    </div>
  );
}

function Popup({ label, close, children }: { label: string; close(): void; children: ComponentChildren }) {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!popup.current) return;
    // On a phone, `innerWidth` grows to take in the overhang.
    const overhang = popup.current.getBoundingClientRect().right + MARGIN - document.documentElement.clientWidth;
    popup.current.style.translate = `${-Math.max(0, overhang)}px`;
    popup.current.focus({ preventScroll: true });
  }, []);
  return (
    <div
      class="menu"
      role="menu"
      aria-label={label}
      tabIndex={-1}
      ref={popup}
      onKeyDown={(event) => (event.key === "Escape" ? close() : moveFocus(event, ITEMS, "y"))}
      onClick={({ target }) => target instanceof Element && target.closest(ITEMS) && close()}
    >
      {children}
    </div>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  hint?: string;
  onSelect(): unknown;
  children: ComponentChildren;
}

export function MenuItem({ icon: Icon, hint, onSelect, children }: MenuItemProps) {
  return (
    <button type="button" role="menuitem" class="menu-item" tabIndex={-1} onClick={onSelect}>
      {Icon && <Icon size={16} aria-hidden />}
      <span class="menu-label">
        <span>{children}</span>
        {hint && <small>{hint}</small>}
      </span>
    </button>
  );
}
