/** Files as people save them, and files and links past their limits. */

import { deflateSync } from "node:zlib";
import { expect, MINIMAL, test } from "./playground";
import { fixture, results, run } from "./running";
import { GLSL } from "./source";
import { showPane } from "./views";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le");

const SAVED: Record<string, (text: string) => Buffer> = {
  notepad: (text) => Buffer.from(`\ufeff${crlf(text)}`),
  windows: (text) => Buffer.from(crlf(text)),
  untidy: (text) => Buffer.from(text.replaceAll(/^ +/gm, "\t").trimEnd()),
};

test("IR and assembly give the same binary however they were saved", async ({ lab }) => {
  const expected = await lab.binary();
  const assembly = (await lab.downloadBy(() => lab.choose("Other formats", /^Khronos/))).bytes.toString();
  const texts = { mlir: `// größe\n${await lab.text()}`, spvasm: `; größe\n${assembly}` };
  for (const [extension, text] of Object.entries(texts)) {
    for (const [how, save] of Object.entries(SAVED)) {
      await lab.open(`${how}.${extension}`, save(text));
      expect(await lab.binary(), `${how}.${extension}`).toEqual(expected);
    }
  }
});

test("a CSV file in UTF-16 is refused with the cause", async ({ lab, page }) => {
  await lab.open("saxpy.spv", fixture("saxpy.spv"));
  await lab.pick("x.csv", utf16("1,2\n"));
  await expect(page.getByRole("alert")).toContainText("x.csv is not UTF-8 text");
});

test("a job and its CSV give the same results however they were saved", async ({ lab }) => {
  const job = { push: { value: [2, 0] }, buffers: { "0.0": { file: "x.csv" }, "0.1": { length: 4 } } };
  const separators = [",", "\t", ";"];
  for (const [index, [how, save]] of Object.entries(SAVED).entries()) {
    await lab.open(`${how}.spv`, fixture("saxpy.spv"));
    await lab.page.getByLabel("Device").selectOption("cpu");
    await lab.pick("job.json", save(`${JSON.stringify(job, null, 2)}\n`));
    await lab.pick("x.csv", save("a,b\n1.5,2\n3,4\n".replaceAll(",", separators[index] ?? "")));
    await run(lab);
    expect((await results(lab))["0.1"]?.data, how).toEqual([3, 4, 6, 8]);
  }
});

test("a file that can't be read as it was saved is refused with the cause", async ({ lab, page }) => {
  const files: [string, Buffer, RegExp][] = [
    ["redirected.mlir", utf16(MINIMAL), /UTF-16/],
    ["redirected.frag", utf16(GLSL), /UTF-16/],
    ["redirected.json", utf16("{}"), /UTF-16/],
    ["unmarked.json", utf16("{}").subarray(2), /UTF-16/],
    ["latin.mlir", Buffer.from(`// größe\n${MINIMAL}`, "latin1"), /UTF-8/],
    ["latin.json", Buffer.from('{"entry": "größe"}', "latin1"), /UTF-8/],
  ];
  for (const [name, content, cause] of files) {
    await lab.pick(name, content);
    await expect(page.getByRole("alert")).toContainText(`Could not open ${name}`);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("a file to compare with is refused with the cause too", async ({ lab, page }) => {
  await showPane(lab, "Diff");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), lab.button("Another file").click()]);
  await chooser.setFiles({ name: "redirected.mlir", mimeType: "text/plain", buffer: utf16(MINIMAL) });
  await expect(page.getByRole("alert")).toContainText(/Could not compare.*UTF-16/);
});

test("a file over the size limit is refused without being read", async ({ lab, page }) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const megabyte = new Blob([new Uint8Array(1 << 20)]);
    dataTransfer.items.add(new File(Array(257).fill(megabyte), "huge.spv"));
    File.prototype.arrayBuffer = () => Promise.reject(new Error("It was read."));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByRole("alert")).toContainText(/huge\.spv.*limit of 256 MiB/);
  await expect(lab.name).toHaveText("ripples.frag.spv");
});

test("a link that unpacks past the limit is refused", async ({ lab, page }) => {
  await lab.visit(`./#v1=${deflateSync(Buffer.alloc(100 << 20, " ")).toString("base64url")}`);
  await expect(page.getByRole("alert")).toContainText("limit of 64 MiB");
  await expect(lab.name).toHaveText("ripples.frag.spv");
});
