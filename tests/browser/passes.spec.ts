import { expect, SHADER, test, wordsOf } from "./playground";
import { showPane } from "./views";

const KERNEL = `// Squares four numbers.
gpu.module @kernels {
  gpu.func @main(%data: memref<4xi32, #spirv.storage_class<StorageBuffer>>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %i = gpu.global_id x
    %x = memref.load %data[%i] : memref<4xi32, #spirv.storage_class<StorageBuffer>>
    %square = arith.muli %x, %x : i32
    memref.store %square, %data[%i] : memref<4xi32, #spirv.storage_class<StorageBuffer>>
    gpu.return
  }
}
`;

const JOB = { buffers: { "0.0": { type: "i32", data: [1, -2, 3, 4] } } };

test("a gpu.module is checked, downloaded and run as what it lowers to", async ({ lab, page }) => {
  await lab.open("square.mlir", KERNEL);
  await expect(lab.status).toHaveText(/Valid SPIR-V .* once lowered/);
  expect(wordsOf(await lab.binary())[0]).toBe(0x07230203);
  await lab.pick("square.job.json", JSON.stringify(JOB));
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const { bytes } = await lab.downloadBy(() => lab.button("Download results").click());
  expect(JSON.parse(bytes.toString()).buffers["0.0"].data).toEqual([1, 4, 9, 16]);

  await lab.replace("arith.muli", "arith.mull");
  await expect(lab.problems).toHaveText([/^7:15.*arith\.mull/]);
});

test("each pass shows its diff, and a stage can be edited without losing its source", async ({ lab, page }) => {
  await lab.open("square.mlir", KERNEL);
  await page.getByRole("tab", { name: "Passes" }).click();
  await expect(page.locator(".diff-added").filter({ hasText: "spirv.IMul" })).toHaveCount(1);
  await page.getByRole("button", { name: /^\d* ?spirv-lower-abi-attrs/ }).click();
  await expect(page.locator(".diff-added").filter({ hasText: "spirv.EntryPoint" })).toHaveCount(1);

  await lab.button("Edit this stage").click();
  await expect(lab.editor).toContainText("spirv.EntryPoint");
  await expect(page.getByRole("list", { name: "Pipeline" }).getByRole("listitem")).toHaveText([/spirv-update-vce/]);
  await lab.choose("Recent", /^square\.mlir/);
  expect(await lab.text()).toBe(KERNEL);
});

test("each stage that is edited has a name of its own", async ({ lab, page }) => {
  const pane = await showPane(lab, "Passes");
  await pane.getByRole("combobox", { name: "Add a pass" }).selectOption("mem2reg");
  const names = ["ripples.frag.2-mem2reg.mlir", "ripples.frag.6-mem2reg.mlir"];
  for (const [index, name] of names.entries()) {
    await pane
      .getByRole("button", { name: /^\d* ?mem2reg/ })
      .nth(index)
      .click();
    await lab.button("Edit this stage").click();
    await expect(lab.name).toHaveText(name);
    await lab.choose("Recent", /^ripples\.frag\.spv/);
    await expect(lab.name).toHaveText("ripples.frag.spv");
  }
  await lab.button("Recent").click();
  for (const name of names) await expect(page.getByRole("menuitem", { name: `${name} Edited` })).toHaveCount(1);
});

test("the pipeline travels in the link", async ({ lab, page, elsewhere }) => {
  await lab.open("ripples.spv", SHADER);
  await page.getByRole("tab", { name: "Passes" }).click();
  for (const name of ["inline", "cse", "symbol-dce"]) await lab.button(`Remove ${name}`).click();
  await page.getByRole("combobox", { name: "Add a pass" }).selectOption("strip-debuginfo");
  const steps = [/mem2reg/, /canonicalize/, /strip-debuginfo/];
  await expect(page.getByRole("list", { name: "Pipeline" }).getByRole("listitem")).toHaveText(steps);

  const other = (await elsewhere(await lab.share())).page;
  await expect(other.getByRole("list", { name: "Pipeline" }).getByRole("listitem")).toHaveText(steps);
  await expect(other.locator(".diff-removed").filter({ hasText: "spirv.Variable" }).first()).toBeVisible();
});
