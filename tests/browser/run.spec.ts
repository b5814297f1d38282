import type { Locator } from "@playwright/test";
import { expect, test } from "./playground";
import { type Buffers, cells, field, fixture, openKernel, readout, results, run, SQUARES, type } from "./running";

for (const name of ["saxpy", "tree-sum", "particles", "tiled-matmul", "subgroup-total"]) {
  test(`${name} gives the expected numbers on the GPU`, async ({ lab }) => {
    await openKernel(lab, name);
    await expect(lab.button("Download results")).toBeDisabled();
    expect(await run(lab)).toMatchObject({ status: expect.stringMatching(/^Ran on the GPU/), verdict: "pass" });
    const found = await results(lab);
    const expected: Buffers = JSON.parse(fixture(`${name}.job.json`).toString()).expect;
    for (const [key, { type, data }] of Object.entries(expected)) {
      expect(found[key]).toEqual({ type, data: data.map((value) => expect.closeTo(value, 2)) });
    }
  });
}

test("cells are marked by the job's tolerance, and an edit keeps a buffer's length", async ({ lab }) => {
  await lab.open("saxpy.spv", fixture("saxpy.spv"));
  const job = JSON.parse(fixture("saxpy.job.json").toString());
  const [[key, { data }]] = Object.entries(job.expect as Buffers) as [[string, Buffers[string]]];
  job.expect[key] = {
    data: data.map((value, at) => (at === 1 ? value * 1.00005 + 0.00005 : value)),
    tolerance: 0.00001,
  };
  await lab.pick("saxpy.job.json", JSON.stringify(job));
  expect((await run(lab)).verdict).toBe("fail");
  await expect(cells(lab).nth(1)).toHaveAttribute("data-mark", "differs");

  await lab.pick("padded.json", '{"buffers": {"0.0": {"data": [1, 2], "length": 6}}}');
  await expect(field(lab, "Values of x")).toHaveValue("1, 2");
  await type(lab, "Values of x", "1, 3");
  await run(lab);
  expect((await results(lab))["0.0"]?.data).toEqual([1, 3, 0, 0, 0, 0]);
});

test("a kernel runs on sample data at once, and again after an edit", async ({ lab, page }) => {
  await expect(lab.status).toHaveText(/Valid/);
  await expect(lab.button("Run")).toBeHidden();
  await lab.open("squares.mlir", SQUARES);
  await lab.button("Close the pane").click();
  await run(lab);
  await expect(cells(lab).nth(4)).toHaveText("14");
  await page.getByText("WGSL").click();
  await expect(field(lab, "WGSL")).toHaveValue(/@compute/);

  await lab.replace("IMul", "IAdd");
  await expect(page.getByText("edited since")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(cells(lab).nth(4)).toHaveText("12");
  await field(lab, "Mark what differs from").selectOption("previous");
  await expect(cells(lab).nth(4)).toHaveAttribute("title", "14 in the run before");
  await expect(cells(lab).nth(3)).toHaveAttribute("data-mark", "changed");
  await expect(cells(lab).nth(1)).not.toHaveAttribute("data-mark");
});

test("fields and typed values set up the run, which travels in a link that starts nothing", async ({
  lab,
  elsewhere,
}) => {
  await lab.open("saxpy.spv", fixture("saxpy.spv"));
  await field(lab, "Contents of x").selectOption("values");
  await type(lab, "Values of x", "1, 2, 3, 4");
  await field(lab, "Contents of y").selectOption("ramp");
  await type(lab, "y start", "100");
  await type(lab, "y length", "4");
  await type(lab, "a", "0.5");
  await type(lab, "skip", "1");
  await run(lab);
  const expected = [100, 102, 103.5, 105];
  expect((await results(lab))["0.1"]?.data).toEqual(expected);

  const other = await elsewhere(await lab.share());
  await expect(field(other, "a")).toHaveValue("0.5");
  await expect(readout(other, "Run status")).toHaveText(/Press Run/);
  await run(other);
  expect((await results(other))["0.1"]?.data).toEqual(expected);

  const saved = await lab.downloadBy(() => lab.page.getByRole("button", { name: "Save", exact: true }).click());
  expect(saved.name).toBe("saxpy.job.json");
  expect(JSON.parse(saved.bytes.toString())).toMatchObject({ version: 1, push: { value: { a: 0.5, skip: 1 } } });
  await lab.page.reload();
  await expect(field(lab, "Values of x")).toHaveValue("1, 2, 3, 4");
});

test("a spec constant resizes the workgroup, and a wrong result fails its expectation", async ({ lab }) => {
  await openKernel(lab, "tree-sum");
  await type(lab, "SpecId 0", "16");
  expect((await run(lab)).verdict).toBe("fail");
  await expect(readout(lab, "Expected results")).toHaveText(/0\.1\[0\] is -?\d+, not 2488/);
  await expect(cells(lab).first()).toHaveAttribute("title", "2488 is expected");
});

test("a mistake in the set-up is shown where it is, and nothing runs until it is mended", async ({ lab, page }) => {
  await openKernel(lab, "saxpy");
  await type(lab, "skip", "many");
  await expect(field(lab, "skip")).toHaveAttribute("aria-invalid", "true");
  expect((await run(lab)).status).toBe("Did not finish");
  await type(lab, "skip", "3");
  await type(lab, "Values of x", "1\n2\nthree");
  await expect(page.getByRole("alert").filter({ hasText: "line 3: three is not a number" })).toBeVisible();
  expect((await run(lab)).status).toBe("Did not finish");

  await lab.pick("broken.job.json", '{\n  "workgroups": [1,]\n}');
  await expect(page.getByText(/line 2, column \d+: trailing comma/)).toBeVisible();
  await expect(field(lab, "Values of x")).toHaveValue("1\n2\nthree");
});

test("the page asks before it closes on a half-typed field, and only then", async ({ lab, page }) => {
  const prompts: string[] = [];
  page.on("dialog", (dialog) => {
    prompts.push(dialog.type());
    void dialog.accept();
  });
  await openKernel(lab, "saxpy");
  await field(lab, "skip").pressSequentially("1");
  await page.reload();
  expect(prompts).toEqual(["beforeunload"]);

  for (const key of ["End", "1", "Backspace", "Tab"]) await field(lab, "skip").press(key);
  await page.reload();
  expect(prompts).toHaveLength(1);
});

test("a new set-up replaces what was typed in the last", async ({ lab }) => {
  await openKernel(lab, "saxpy");
  await type(lab, "skip", "many");
  await expect(field(lab, "skip")).toHaveAttribute("aria-invalid", "true");
  await lab.pick("saxpy.job.json", fixture("saxpy.job.json"));
  await expect(field(lab, "skip")).toHaveValue("3");
  expect((await run(lab)).verdict).toBe("pass");
});

test("undoing a new set-up drops what was refused in it", async ({ lab }) => {
  await openKernel(lab, "saxpy");
  await lab.pick("other.job.json", '{"push": {"value": {"a": 1, "skip": 9}}}');
  await expect(field(lab, "skip")).toHaveValue("9");
  await type(lab, "skip", "many");
  await expect(field(lab, "skip")).toHaveAttribute("aria-invalid", "true");
  await lab.button("Undo").click();
  await expect(field(lab, "skip")).toHaveValue("3");
  expect((await run(lab)).verdict).toBe("pass");
});

test("a row's reset drops what was refused in that row alone", async ({ lab, page }) => {
  await openKernel(lab, "saxpy");
  await type(lab, "Workgroups x", "7");
  await type(lab, "Workgroups x", "seven");
  await type(lab, "skip", "many");
  await expect(field(lab, "Workgroups x")).toHaveAttribute("aria-invalid", "true");
  await page.getByRole("button", { name: "Reset the workgroups" }).click();
  await expect(field(lab, "Workgroups x")).toHaveValue("2");
  await expect(field(lab, "skip")).toHaveValue("many");
});

test("a job may come before its kernel, with a BOM and CRLF, and name files that follow it", async ({ lab }) => {
  const job = '\ufeff{\r\n"push": {"value": [2, 0]},\r\n"buffers": {"0.1": {"file": "data/y.bin"}}}';
  await lab.pick("job.json", job);
  await lab.open("saxpy.spv", fixture("saxpy.spv"));
  await expect(lab.page.getByText("data/y.bin is not at hand")).toBeVisible();
  await lab.drop("y.bin", new Uint8Array(Float32Array.of(10, 20).buffer));
  await lab.drop("x.csv", Buffer.from("\ufeffx\r\n1.5\r\n4\r\n"));
  await run(lab);
  expect((await results(lab))["0.1"]?.data).toEqual([13, 28]);
});

test("a kernel, its job and its data may be dropped together", async ({ lab, page }) => {
  const job = '{"push": {"value": [2, 0]}, "buffers": {"0.0": {"file": "x.bin"}, "0.1": {"length": 2}}}';
  const files = {
    "x.bin": Buffer.from(Float32Array.of(3, 4).buffer),
    "job.json": Buffer.from(job),
    "saxpy.spv": fixture("saxpy.spv"),
  };
  await page
    .locator("input[type=file]")
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })));
  await run(lab);
  expect((await results(lab))["0.1"]?.data).toEqual([6, 8]);
});

test("a kernel in MLIR's gpu dialect is lowered, and runs", async ({ lab }) => {
  await lab.open("loop.mlir", fixture("loop-branch-and-math.mlir", "../passes/kernels"));
  await lab.pick("loop.job.json", fixture("loop-branch-and-math.job.json", "../passes/kernels"));
  expect(await run(lab)).toMatchObject({ status: expect.stringMatching(/^Ran on the GPU/), verdict: "pass" });
});

test("a table follows the declared struct, and a column can be plotted", async ({ lab, page }) => {
  await openKernel(lab, "particles");
  await run(lab);
  await expect(page.getByRole("columnheader")).toHaveText([
    "#",
    "position.x",
    "position.y",
    "position.z",
    "mass",
    "velocity.x",
    "velocity.y",
    "velocity.z",
  ]);
  await expect(cells(lab).nth(7 + 3)).toHaveText("0.0");
  await expect(cells(lab).nth(3)).toHaveText("-0.125");
  await lab.button("Plot").click();
  await expect(page.getByRole("img", { name: "Plot of after" }).locator("path").last()).toHaveAttribute("d", /^M.*L/);
});

test("a table of millions of values reaches its last", async ({ lab, page }) => {
  await lab.open("saxpy.spv", fixture("saxpy.spv"));
  const buffers = { "0.0": { fill: "ramp", length: 4e6 }, "0.1": { length: 4e6 } };
  await lab.pick("large.json", JSON.stringify({ push: { value: [2, 0] }, buffers }));
  await run(lab);
  await field(lab, "Go to element").fill("2000001");
  await expect(page.locator("td[aria-current=true]")).toHaveText("4000002.0");
  await page.locator(".memory-table").press("End");
  await expect(cells(lab).last()).toHaveText("7999998.0");
  await expect(cells(lab).last()).toBeInViewport();
  expect(await cells(lab).count()).toBeLessThan(500);
});

function pixel(picture: Locator, x: number, y: number): Promise<number[]> {
  return picture.evaluate(
    (canvas: HTMLCanvasElement, at) => [...(canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data ?? [])],
    { x, y },
  );
}

test("the Mandelbrot set shows as a picture", async ({ lab, page }) => {
  await lab.open("mandelbrot.spv", fixture("mandelbrot.spv", "../kernels"));
  await run(lab);
  const picture = page.getByRole("img", { name: "Picture of picture" });
  await expect.poll(() => pixel(picture, 90, 64)).toEqual([0, 0, 0, 255]);
  expect(await pixel(picture, 2, 2)).not.toEqual([0, 0, 0, 255]);
});

test("a dropped PNG is blurred", async ({ lab, page }) => {
  await lab.open("blur.spv", fixture("blur.spv", "../kernels"));
  const png = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(40, 24);
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    for (const [left, colour] of [
      [0, "#f00"],
      [20, "#00f"],
    ] as const) {
      context.fillStyle = colour;
      context.fillRect(left, 0, 20, 24);
    }
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  await lab.drop("halves.png", Uint8Array.from(png));
  await run(lab);
  const picture = page.getByRole("img", { name: "Picture of blurred" });
  await expect(picture).toHaveAttribute("width", "40");
  await expect.poll(() => pixel(picture, 2, 12)).toEqual([255, 0, 0, 255]);
  // With a radius and a sigma of 2, the two blue columns of five weigh 0.374.
  expect(await pixel(picture, 19, 12)).toEqual([160, 0, 95, 255]);
});

test("on a phone, every main control is in view, and so are the results", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.open("squares.mlir", SQUARES);
  await run(lab);
  for (const name of ["Run", "Open", "Share", "Download .spv", "Side pane"]) {
    await expect(lab.button(name)).toBeInViewport({ ratio: 1 });
  }
  await expect(cells(lab).first()).toBeInViewport();
});
