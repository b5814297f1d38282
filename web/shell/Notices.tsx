import { CircleAlert, Info, TriangleAlert, X } from "lucide-preact";
import { dismiss, type Notice, notices, toast } from "../state/notices";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import "./notices.css";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

function Banner({ notice: { topic, tone, title, details = [], actions = [] } }: { notice: Notice }) {
  const Icon = ICONS[tone];
  const choose = (run: () => unknown) => {
    dismiss(topic);
    run();
  };
  return (
    <div class={`notice ${tone}`} role={tone === "info" ? "status" : "alert"}>
      <Icon size={16} aria-hidden />
      <div class="notice-body">
        <strong>{title}</strong>
        {details.map((detail) => (
          <span key={detail} class={details.length > 1 ? "own-line" : undefined}>
            <Prose text={detail} />
          </span>
        ))}
        {actions.map(({ label, run }) => (
          <Button key={label} small onClick={() => choose(run)}>
            {label}
          </Button>
        ))}
      </div>
      <Button variant="quiet" small icon={X} iconOnly="always" onClick={() => dismiss(topic)}>
        Dismiss
      </Button>
    </div>
  );
}

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <Banner key={notice.topic} notice={notice} />
      ))}
    </div>
  );
}

export function Toast() {
  return <div aria-live="polite">{toast.value && <p class="toast">{toast.value}</p>}</div>;
}
