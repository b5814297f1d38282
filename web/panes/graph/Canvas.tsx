/** Draws a laid-out graph. Only what is in view has text, so hundreds of blocks move as freely as ten. */

import { useComputed } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { selectedLines, selectLines } from "../../editor/linked";
import { Button } from "../../ui/Button";
import { piecesOf } from "../../ui/Code";
import type { Graph, GraphBlock, GraphEdge } from "../../wasm/core";
import { useCamera } from "./camera";
import { METRICS } from "./dot";
import type { Box, Layout } from "./layout.worker";

/** Below this scale, text is left out. */
const LEGIBLE = 0.35;
/** The view is rounded out to tiles of this size, so that most moves draw nothing anew. */
const TILE = 400;
const ZOOM_STEP = 1.3;

interface Picture {
  graph: Graph;
  layout: Layout;
}

function kindOf({ is_back, label }: GraphEdge): string {
  if (is_back) return "back";
  return label === "true" || label === "false" ? label : "plain";
}

function outline({ x, y, width, height }: Box): string {
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

/** All edges of one kind are one path. */
function Edges({ graph, layout, of }: Picture & { of?: number }) {
  const paths = new Map<string, { line: string; head: string }>();
  graph.edges.forEach((edge, at) => {
    const route = layout.edges[at];
    if (!route || (of !== undefined && edge.from !== of && edge.to !== of)) return;
    const { line = "", head = "" } = paths.get(kindOf(edge)) ?? {};
    paths.set(kindOf(edge), { line: line + route.line, head: head + route.head });
  });
  return (
    <g class={of === undefined ? "edges" : "edges stressed"}>
      {[...paths].map(([kind, { line, head }]) => (
        <g key={kind} class={`edge-${kind}`}>
          <path d={line} fill="none" />
          <path d={head} fill="currentColor" />
        </g>
      ))}
    </g>
  );
}

/** What is drawn at every scale. */
function Backdrop({ graph, layout }: Picture) {
  return (
    <>
      {graph.regions.map(({ kind }, at) => {
        const box = layout.regions[at];
        return box && <rect key={at} class={`region region-${kind}`} rx={8} {...box} />;
      })}
      <Edges graph={graph} layout={layout} />
      <path class="block-outlines" d={layout.blocks.map(outline).join("")} />
    </>
  );
}

function describe({ blocks, edges, regions }: Graph, index: number): string {
  const { label, first_line, region, is_reachable } = blocks[index] as GraphBlock;
  const out = edges
    .filter(({ from }) => from === index)
    .map((edge) => `${edge.label} to ${blocks[edge.to]?.label}`.trim());
  const around = regions[region ?? -1];
  const parts = [label, `line ${first_line}`, around && `in a ${around.kind}`, !is_reachable && "unreachable", ...out];
  return parts.filter(Boolean).join(", ");
}

function Block({ graph, layout, index, isActive }: Picture & { index: number; isActive: boolean }) {
  const [{ label, code, is_reachable }, box] = [graph.blocks[index] as GraphBlock, layout.blocks[index] as Box];
  return (
    <g
      id={`block-${index}`}
      class={is_reachable ? "block" : "block unreachable"}
      role="option"
      aria-selected={isActive}
      aria-label={describe(graph, index)}
      transform={`translate(${box.x} ${box.y})`}
    >
      <rect width={box.width} height={box.height} />
      <text class="block-title" x={METRICS.padding} y={16}>
        {label}
      </text>
      {code.map((line, at) => (
        <text key={at} x={METRICS.padding} y={METRICS.title + 10 + at * METRICS.line}>
          {piecesOf(line).map(({ from, to, className }) => (
            <tspan key={from} class={className === "token-word" ? "token-op" : className}>
              {line.slice(from, to)}
            </tspan>
          ))}
        </text>
      ))}
    </g>
  );
}

function Captions({ graph, layout, isNear }: Picture & { isNear(box: Box): boolean }) {
  const caption = (key: string, className: string, text: string, x: number, y: number) =>
    isNear({ x, y, width: 0, height: 0 }) && (
      <text key={key} class={className} x={x} y={y}>
        {text}
      </text>
    );
  return (
    <g aria-hidden>
      {graph.regions.map(({ kind }, at) => {
        const box = layout.regions[at];
        return box && caption(`r${at}`, `region-name region-${kind}`, kind, box.x + 8, box.y + 14);
      })}
      {graph.edges.map((edge, at) => {
        const point = layout.edges[at]?.label;
        return point && caption(`e${at}`, `edge-label edge-${kindOf(edge)}`, edge.label, ...point);
      })}
    </g>
  );
}

/** The block that an arrow key leads to: along an edge for up and down, in the order of the text for the others. */
function neighbour({ blocks, edges }: Graph, active: number | undefined, key: string): number | undefined {
  if (active === undefined || key === "Home") return 0;
  if (key === "ArrowDown") return edges.find(({ from }) => from === active)?.to;
  if (key === "ArrowUp") return edges.find(({ to, is_back }) => to === active && !is_back)?.from;
  const next = active + (key === "ArrowRight" ? 1 : -1);
  return blocks[next] && next;
}

export function Canvas({ graph, layout }: Picture) {
  const element = useRef<HTMLDivElement>(null);
  const camera = useCamera(element, layout);
  const line = selectedLines.value.first;
  const found = graph.blocks.findLastIndex(({ first_line, last_line }) => first_line <= line && line <= last_line);
  const active = found < 0 ? undefined : found;
  useLayoutEffect(() => camera.start(layout.blocks[active ?? 0] as Box), []);
  useLayoutEffect(() => {
    if (active !== undefined) camera.show(layout.blocks[active] as Box);
  }, [active, layout]);

  const transform = useComputed(() => camera.transform.value.toString());
  const tiles = useComputed(() => {
    const { x, y, width, height } = camera.inView();
    const corners = [x, y, x + width + TILE, y + height + TILE].map((at) => Math.floor(at / TILE) * TILE);
    return camera.transform.value.k < LEGIBLE ? "" : corners.join();
  });
  const [left = 0, top = 0, right = -Infinity, bottom = 0] = tiles.value.split(",").map(Number);
  const isNear = ({ x, y, width, height }: Box) => x < right && x + width > left && y < bottom && y + height > top;

  const choose = (index: number | undefined) => {
    const block = graph.blocks[index ?? -1];
    if (block) selectLines(block.first_line, block.last_line);
  };
  const onClick = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = (element.current as HTMLElement).getBoundingClientRect();
    const [x, y] = camera.transform.value.invert([clientX - left, clientY - top]);
    choose(
      layout.blocks.findIndex((box) => box.x <= x && x <= box.x + box.width && box.y <= y && y <= box.y + box.height),
    );
  };
  const [zoomIn, zoomOut] = [() => camera.zoomBy(ZOOM_STEP), () => camera.zoomBy(1 / ZOOM_STEP)];
  const onKeyDown = (event: KeyboardEvent) => {
    const move = /^(Arrow|Home)/.test(event.key) ? () => choose(neighbour(graph, active, event.key)) : undefined;
    const action = { "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": camera.fit }[event.key] ?? move;
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  const backdrop = useMemo(() => <Backdrop graph={graph} layout={layout} />, [graph, layout]);
  return (
    <div class="graph">
      <div
        ref={element}
        class="graph-canvas"
        role="listbox"
        tabIndex={0}
        aria-label="Blocks"
        aria-activedescendant={active === undefined ? undefined : `block-${active}`}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <svg role="presentation">
          <g transform={transform}>
            {backdrop}
            {active !== undefined && <Edges graph={graph} layout={layout} of={active} />}
            <Captions graph={graph} layout={layout} isNear={isNear} />
            {layout.blocks.map(
              (box, at) =>
                (at === (active ?? 0) || isNear(box)) && (
                  <Block key={at} graph={graph} layout={layout} index={at} isActive={at === active} />
                ),
            )}
          </g>
        </svg>
      </div>
      <div class="graph-controls">
        <Button variant="quiet" icon={Plus} iconOnly="always" onClick={zoomIn}>
          Zoom in
        </Button>
        <Button variant="quiet" icon={Minus} iconOnly="always" onClick={zoomOut}>
          Zoom out
        </Button>
        <Button variant="quiet" icon={Maximize} iconOnly="always" onClick={camera.fit}>
          Fit the whole graph
        </Button>
      </div>
    </div>
  );
}
