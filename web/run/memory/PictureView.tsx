import { useSignal } from "@preact/signals";
import { ImageDown } from "lucide-preact";
import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { saveFile } from "../../files/download";
import { Button } from "../../ui/Button";
import { useSize } from "../../ui/size";
import type { Colouring } from "../../wasm/run";
import { byIndex, Choice } from "../Choice";
import { setup } from "../form";
import { useResult } from "../use-result";
import { inputsOf, type ViewProps } from "./view";

/** The largest canvas that every browser draws. */
const LONGEST_SIDE = 16_384;
const PADDING = 12;

/** As wide as a two-dimensional dispatch that fits the buffer, or else square. */
function likelyWidth(pixels: number): number {
  const form = setup.value?.form;
  const side = (axis: 0 | 1) => (form ? form.workgroups[axis] * form.workgroupSize[axis] : 1);
  return side(1) > 1 && side(0) * side(1) === pixels ? side(0) : Math.ceil(Math.sqrt(pixels));
}

function colourings({ memory, table }: ViewProps): Partial<Record<Colouring, string>> {
  return {
    ...(memory.image && { image: memory.image.format }),
    ...(!memory.image && table.columns.length > 2 && { channels: "As RGB" }),
    scale: "Least to greatest",
    ...(!memory.image && { packed: "As packed RGBA" }),
  };
}

export function PictureView(props: ViewProps) {
  const { id, memory, table, tableIndex } = props;
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(stage).value;
  const choices = colourings(props);
  const colouring = useSignal(Object.keys(choices)[0] as Colouring);
  const column = useSignal(0);
  const typedWidth = useSignal(0);
  const pointed = useSignal<[number, number]>();
  const pixels = useResult(
    (session) => session.pixels(id, tableIndex, column.value, colouring.value),
    [...inputsOf(props), column.value, colouring.value],
  );
  const amount = (pixels?.length ?? 0) / 4;
  const width = Math.min(typedWidth.value || (memory.image?.size[0] ?? likelyWidth(table.rows)), LONGEST_SIDE) || 1;
  const height = Math.min(Math.ceil(amount / width), LONGEST_SIDE) || 1;
  const [x, y] = pointed.value ?? [];
  const start =
    x === undefined || y === undefined || amount !== table.rows ? undefined : (y * width + x) * table.columns.length;
  const under = useResult(
    async (session) =>
      start === undefined ? [] : session.cells(id, tableIndex, start, start + Math.min(4, table.columns.length)),
    [...inputsOf(props), start],
  );

  useLayoutEffect(() => {
    const image = new ImageData(width, height);
    if (pixels) image.data.set(pixels.subarray(0, image.data.length));
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [pixels, width, height]);

  // A whole zoom keeps every texel the same size.
  const fit = Math.max(0, Math.min((room.width - 2 * PADDING) / width, (room.height - 2 * PADDING) / height));
  const zoom = fit >= 2 ? Math.floor(fit) : fit;
  const point = ({ offsetX, offsetY }: TargetedPointerEvent<HTMLCanvasElement>) => {
    const within = (offset: number, side: number) => Math.max(0, Math.min(side - 1, Math.floor(offset / zoom)));
    pointed.value = [within(offsetX, width), within(offsetY, height)];
  };
  const name = memory.name || memory.key;
  const save = () => canvas.current?.toBlob((blob) => blob && saveFile(`${name}.png`, blob));
  return (
    <>
      <div class="memory-stage memory-picture" ref={stage}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Picture of ${name}`}
          width={width}
          height={height}
          style={{
            width: `${width * zoom}px`,
            height: `${height * zoom}px`,
            imageRendering: zoom >= 2 ? "pixelated" : "auto",
          }}
          onPointerMove={point}
          onPointerLeave={() => (pointed.value = undefined)}
        />
      </div>
      <div class="memory-foot">
        <small>
          {pointed.value ? `${x}, ${y}: ${under?.map(({ text }) => text).join("  ") ?? ""}` : `${width} × ${height}`}
          {!pointed.value && amount > width * height && ", cut to fit"}
        </small>
        {!memory.image && (
          <input
            type="number"
            min={1}
            max={LONGEST_SIDE}
            aria-label="Picture width"
            placeholder="Width"
            onInput={({ currentTarget }) =>
              (typedWidth.value = Math.max(0, Math.floor(currentTarget.valueAsNumber) || 0))
            }
          />
        )}
        {colouring.value === "scale" && table.columns.length > 1 && (
          <Choice
            label="Column"
            value={`${column.value}`}
            choices={byIndex(table.columns.map((it) => it.name))}
            onChoose={(index) => (column.value = Number(index))}
          />
        )}
        <Choice
          label="Colouring"
          value={colouring.value}
          choices={choices}
          onChoose={(chosen) => (colouring.value = chosen)}
        />
        <Button variant="quiet" small icon={ImageDown} iconOnly="always" onClick={save}>
          Save as PNG
        </Button>
      </div>
    </>
  );
}
