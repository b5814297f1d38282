import type { Snapshot } from "../state/work";
import { serve } from "../worker/serve";
import { decodeLink, encodeLink, LinkError } from "./format";

export type Refused = { refused: string };

function refuse(error: unknown): Refused {
  if (error instanceof LinkError) return { refused: error.message };
  throw error;
}

const api = {
  encode: (snapshot: Snapshot) => encodeLink(snapshot).then((fragment) => ({ fragment }), refuse),
  decode: (fragment: string) => decodeLink(fragment).then((snapshot) => ({ snapshot }), refuse),
};

export type LinkApi = typeof api;

serve(api);
