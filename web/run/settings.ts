import { defineField } from "../state/fields";
import { preference } from "../state/preferences";

export const DEVICES = { auto: "GPU, or else CPU", gpu: "GPU only", cpu: "CPU, with checks" } as const;
export type Device = keyof typeof DEVICES;

export const device = defineField({
  key: "device",
  kind: "view",
  read: (stored) => (typeof stored === "string" && Object.hasOwn(DEVICES, stored) ? (stored as Device) : undefined),
});

export const timeLimit = preference<number>("gpu-seconds", 30);
export const checkRaces = preference<boolean>("check-races", true);

/** Why there can be no WebGPU, where that is known without asking for an adapter. */
export function whyNoWebGpu(): string | undefined {
  if ("gpu" in navigator) return undefined;
  return isSecureContext ? "this browser has no WebGPU" : "WebGPU needs a page served over HTTPS or from localhost";
}
