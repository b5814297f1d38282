/** Runs Graphviz, and turns its answer into shapes whose y runs down the page. */

import { instance } from "@viz-js/viz";
import { serve } from "../../worker/serve";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Route {
  line: string;
  head: string;
  label?: Point;
}

/** Each list is in the order of the graph's own. A region with no blocks has no box. */
export interface Layout {
  width: number;
  height: number;
  blocks: Box[];
  regions: (Box | undefined)[];
  edges: Route[];
}

type Point = [x: number, y: number];

interface Rendered {
  bb: string;
  objects?: { name: string; bb?: string; pos?: string; width?: string; height?: string }[];
  edges?: { id?: string; pos?: string; lp?: string }[];
}

const graphviz = instance();

function numbers(text = ""): number[] {
  return text.split(",").map(Number);
}

/** Graphviz writes the arrow's tip, as `e,x,y` or `s,x,y`, and then the points of a cubic spline. */
function routeOf(position: string, pointOf: (text: string) => Point): Route {
  const [marked = "", ...rest] = position.split(" ");
  const points = rest.map(pointOf);
  const [x, y] = pointOf(marked.slice(2));
  const [baseX, baseY] = (marked.startsWith("s") ? points[0] : points.at(-1)) ?? [x, y];
  const [acrossX, acrossY] = [(y - baseY) * 0.45, (baseX - x) * 0.45];
  return {
    line: points.length > 0 ? `M${points[0]}C${points.slice(1).join(" ")}` : "",
    head: `M${x},${y}L${baseX + acrossX},${baseY + acrossY} ${baseX - acrossX},${baseY - acrossY}Z`,
  };
}

async function layOut(dot: string): Promise<Layout> {
  const rendered: Rendered = JSON.parse((await graphviz).renderString(dot, { format: "json0" }));
  const [, , width = 0, height = 0] = numbers(rendered.bb);
  const pointOf = (text?: string): Point => {
    const [x = 0, y = 0] = numbers(text);
    return [x, height - y];
  };
  const layout: Layout = { width, height, blocks: [], regions: [], edges: [] };
  for (const object of rendered.objects ?? []) {
    if (object.name.startsWith("cluster")) {
      const [left = 0, bottom = 0, right = 0, top = 0] = numbers(object.bb);
      const box = { x: left, y: height - top, width: right - left, height: top - bottom };
      layout.regions[Number(object.name.slice("cluster".length))] = box;
    } else {
      const [[x, y], across, down] = [pointOf(object.pos), Number(object.width) * 72, Number(object.height) * 72];
      layout.blocks[Number(object.name)] = { x: x - across / 2, y: y - down / 2, width: across, height: down };
    }
  }
  for (const { id, pos = "", lp } of rendered.edges ?? []) {
    if (id) layout.edges[Number(id.slice(1))] = { ...routeOf(pos, pointOf), label: lp ? pointOf(lp) : undefined };
  }
  return layout;
}

const api = { layOut };

export type LayoutApi = typeof api;

serve(api);
