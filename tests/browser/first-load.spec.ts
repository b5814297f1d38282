import { gzipSync } from "node:zlib";
import { expect, Playground, test } from "./playground";

test("the first load is at most 700 KB gzipped, the core included", async ({ context, page, request }) => {
  const urls = new Set<string>();
  context.on("request", (made) => urls.add(made.url()));
  const lab = await new Playground(page).visit();
  await expect(lab.status).toHaveText(/Valid/);
  expect([...urls].filter((url) => url.endsWith(".wasm"))).toHaveLength(1);

  let total = 0;
  for (const url of urls) total += gzipSync(await (await request.get(url)).body()).length;
  console.log(`First load: ${total} bytes gzipped`);
  expect(total).toBeLessThanOrEqual(700_000);
});

test("the site carries the licences of what it bundles", async ({ request }) => {
  const notices = await (await request.get("licences.txt")).text();
  for (const part of ["@codemirror/view", "glslang", "Graphviz", "naga", "wgpu"])
    expect(notices).toContain(`\n${part}`);
});
