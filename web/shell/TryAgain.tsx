import { tryAgain } from "../state/follow";
import { Button } from "../ui/Button";

export function TryAgain() {
  return (
    <Button small onClick={tryAgain}>
      Try again
    </Button>
  );
}
