import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useSize } from "../../ui/size";
import type { Envelope } from "../../wasm/run";
import { byIndex, Choice } from "../Choice";
import { useResult } from "../use-result";
import { BASELINES, inputsOf, type ViewProps } from "./view";

const MARGIN = { left: 64, right: 16, top: 12, bottom: 24 };

/** About `wanted` round numbers within a range. */
function ticks(least: number, greatest: number, wanted: number, smallestStep = 0): number[] {
  const rough = (greatest - least) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(smallestStep, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const all = Array.from({ length: wanted + 1 }, (_, at) => (Math.ceil(least / step) + at) * step);
  return [...new Set(all)].filter((tick) => tick <= greatest);
}

function brief(value: number): string {
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e7 || Math.abs(value) < 1e-4);
  return isExtreme ? value.toExponential(1) : String(Number(value.toPrecision(7)));
}

function rangeOf(envelopes: Envelope[]): [number, number] {
  const finite = envelopes.flat(2).filter(Number.isFinite);
  const [least, greatest] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const room = least === greatest ? Math.abs(least) / 2 || 1 : 0;
  return [least - room, greatest + room];
}

export function PlotView(props: ViewProps) {
  const { id, memory, table, tableIndex } = props;
  const stage = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(stage).value;
  const column = useSignal(0);
  const [inner, tall] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const points = Math.max(1, Math.floor(inner));
  const plot = useResult(
    (session) => session.plot(id, tableIndex, column.value, points),
    [...inputsOf(props), column.value, points],
  );

  const [least, greatest] = rangeOf([plot?.values ?? [], plot?.baseline ?? []]);
  const x = (fraction: number) => MARGIN.left + inner * fraction;
  const y = (value: number) => MARGIN.top + tall * (1 - (value - least) / (greatest - least));
  // A value that is not finite leaves a gap.
  const path = (runs: Envelope) =>
    runs
      .map(([low, high], at) => {
        const move = Number.isFinite(runs[at - 1]?.[0]) ? "L" : "M";
        return Number.isFinite(low) ? `${move}${x(at / Math.max(1, runs.length - 1))} ${y(low)}V${y(high)}` : "";
      })
      .join("");
  const last = Math.max(1, table.rows - 1);
  return (
    <>
      <div class="memory-stage memory-plot" ref={stage}>
        {plot && inner > 0 && (
          <svg width={width} height={height} role="img" aria-label={`Plot of ${memory.name || memory.key}`}>
            {ticks(least, greatest, 5).map((tick) => (
              <g key={tick}>
                <line x1={x(0)} x2={x(1)} y1={y(tick)} y2={y(tick)} />
                <text x={x(0) - 8} y={y(tick) + 4} text-anchor="end">
                  {brief(tick)}
                </text>
              </g>
            ))}
            {ticks(0, last, Math.max(2, Math.floor(inner / 80)), 1).map((tick) => (
              <text key={tick} x={x(tick / last)} y={height - 6} text-anchor="middle">
                {tick.toLocaleString("en", { notation: tick < 1e5 ? "standard" : "compact" })}
              </text>
            ))}
            {plot.baseline && <path class="baseline" d={path(plot.baseline)} />}
            <path d={path(plot.values)} />
          </svg>
        )}
      </div>
      <div class="memory-foot">
        <small>{plot?.baseline && `The grey line is ${BASELINES[id.baseline]}`}</small>
        {table.columns.length > 1 && (
          <Choice
            label="Column"
            value={`${column.value}`}
            choices={byIndex(table.columns.map(({ name }) => name))}
            onChoose={(index) => (column.value = Number(index))}
          />
        )}
      </div>
    </>
  );
}
