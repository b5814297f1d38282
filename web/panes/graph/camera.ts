/** Pan and zoom, by pointer, touch and wheel, and on request. */

import { useSignal } from "@preact/signals";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useSize } from "../../ui/size";
import type { Box, Layout } from "./layout.worker";

const MARGIN = 16;
/** The smallest scale at which the graph first shows. Below it, the code in the blocks is hard to read. */
const READABLE = 0.8;

export function useCamera(element: RefObject<HTMLDivElement | null>, layout: Layout) {
  const transform = useSignal(zoomIdentity);
  const size = useSize(element);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().clickDistance(4), []);
  const surface = () => select(element.current as HTMLDivElement);
  useLayoutEffect(() => {
    behaviour.on("zoom", (event) => {
      transform.value = event.transform;
    });
    // As in the editor, the wheel scrolls. With Ctrl, which is also how a pinch arrives, it zooms.
    behaviour.filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button));
    behaviour.wheelDelta(({ deltaY }) => -Math.sign(deltaY) * Math.min(0.3, Math.abs(deltaY) / 50));
    const scroll = (event: WheelEvent) => {
      event.preventDefault();
      const { k } = transform.peek();
      behaviour.translateBy(surface(), -event.deltaX / k, -event.deltaY / k);
    };
    surface().call(behaviour).on("dblclick.zoom", null).on("wheel.scroll", scroll, { passive: false });
  }, []);

  const scaleToFit = (along: "width" | "height") => Math.min(1, (size.peek()[along] - 2 * MARGIN) / layout[along]);
  const wholeScale = () => Math.max(0.001, Math.min(scaleToFit("width"), scaleToFit("height")));
  behaviour.scaleExtent([Math.min(0.25, wholeScale()), 3]);

  /** Puts a box in the middle, but shows no more of the void around the graph than it must. */
  const centre = (box: Box, k: number) => {
    const offset = (middle: number, along: "width" | "height") => {
      const spare = size.peek()[along] - layout[along] * k;
      if (spare >= 2 * MARGIN) return along === "width" ? spare / 2 : MARGIN;
      return Math.min(MARGIN, Math.max(spare - MARGIN, size.peek()[along] / 2 - middle * k));
    };
    const [x, y] = [offset(box.x + box.width / 2, "width"), offset(box.y + box.height / 2, "height")];
    behaviour.transform(surface(), zoomIdentity.translate(x, y).scale(k));
  };
  const inView = (): Box => {
    const [{ x, y, k }, { width, height }] = [transform.value, size.value];
    return { x: -x / k, y: -y / k, width: width / k, height: height / k };
  };
  return {
    transform,
    inView,
    start: (box: Box) => centre(box, Math.max(READABLE, scaleToFit("width"))),
    fit: () => centre({ ...layout, x: 0, y: 0 }, wholeScale()),
    zoomBy: (factor: number) => behaviour.scaleBy(surface(), factor),
    show(box: Box) {
      const { x, y, width, height } = inView();
      const isWithin = box.x >= x && box.y >= y && box.x + box.width <= x + width && box.y + box.height <= y + height;
      if (!isWithin) centre(box, transform.peek().k);
    },
  };
}
