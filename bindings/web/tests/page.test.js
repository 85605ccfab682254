import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { answered, cell, native, openSite, tap } from "./site.js";

const site = await openSite();
after(site.close);

/** A test on a new tab, which must end without errors or foreign requests. */
function onPage(name, fields, body, options) {
  test(name, async () => {
    const page = await site.visit(fields, options);
    await body(page);
    assert.deepEqual(page.faults, []);
    await page.context().close();
  });
}

async function reaches(page, board) {
  await page.waitForFunction((board) => document.getElementById("position").value === board, board);
}

async function shows(page, selector, text) {
  await page.locator(selector, { hasText: text }).waitFor();
}

test("the folder is at most 2 MB with gzip", () => {
  const dist = new URL("../dist/", import.meta.url);
  const sizes = readdirSync(dist).map((name) => gzipSync(readFileSync(new URL(name, dist))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 2_000_000, String(sizes));
});

onPage("each puzzle of the gallery is drawn, and can be scrambled or moved", {}, async (page) => {
  await shows(page, "#group", "S16");
  const groups = { "15-puzzle": "A15", "Wilson's graph": "PGL(2,5)", Cube: "43,252,003", Rings: "S38", M24: "M24" };
  for (const [name, group] of Object.entries(groups)) {
    await page.getByRole("button", { name, exact: true }).click();
    await shows(page, "#group", group);
    await page.click("#scramble");
    await shows(page, "#verdict .good", "solvable");
  }
  await page.getByRole("button", { name: "Contact" }).click();
  await shows(page, "#group", "no group");
  assert.equal(
    (await answered(page, () => page.click("#solve"))).length,
    native("solve", "contact(4,4)", "corners").length,
  );
});

onPage("orders and names equal the native build's", {}, async (page) => {
  const puzzles = [
    "cube(4)",
    "torus(40,40)",
    "petersen",
    "PSL(3,4)",
    "S3 x S3",
    "centre(cube(3))",
    "Group((1,2,3),(3,4,5))",
  ];
  // The opening puzzle's name must not be taken for the next one's.
  await page.waitForSelector("#group[data-json]");
  for (const puzzle of puzzles) {
    await page.$eval("#group", (group) => group.removeAttribute("data-json"));
    await page.fill("#editor", puzzle);
    await page.waitForSelector("#group[data-json]");
    const [here, there] = [JSON.parse(await page.getAttribute("#group", "data-json")), native("identify", puzzle)];
    assert.deepEqual([here.order, here.name, here.laws], [there.order, there.name, there.laws], puzzle);
  }
});

for (const puzzle of ["torus(3,4)", "tray(3,3)", "cube(2)", "pancake(9)"]) {
  const [board] = native("scramble", puzzle, "--seed", "5").boards;
  onPage(`a shortest solution of ${puzzle} is as long as the native build's`, { puzzle }, async (page) => {
    await page.check("input[value=setup]");
    await page.fill("#position", board);
    await page.press("#position", "Enter");
    await shows(page, "#verdict", "solvable");
    await page.selectOption("#effort", "optimal");
    const { length, optimal } = await answered(page, () => page.click("#solve"));
    assert.deepEqual([length, optimal], [native("solve", puzzle, board, "--optimal").length, true]);
  });
}

onPage(
  "pieces move by dragging, tapping and keys, and undo takes that back",
  { puzzle: "torus(2,3)" },
  async (page) => {
    await page.mouse.move(...(await cell(page, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, 1)), { steps: 4 });
    await page.mouse.up();
    await reaches(page, "3 1 2 4 5 6");
    await tap(page, 0, 3);
    await reaches(page, "4 1 2 3 5 6");
    await page.keyboard.press("Shift+ArrowRight");
    await reaches(page, "4 1 2 6 3 5");
    await page.keyboard.press("Control+z");
    await page.click("#undo");
    await reaches(page, "3 1 2 4 5 6");
    await page.getByRole("button", { name: "H1'" }).click();
    await page.waitForSelector("#solved:visible");
  },
);

onPage("a position set up by hand gets its verdict and reason", { puzzle: "tray(4,4)" }, async (page) => {
  await page.check("input[value=setup]");
  await tap(page, 13, 14);
  await shows(page, "#verdict", "1 inversion");
  await tap(page, 0, 1);
  await shows(page, "#verdict .good", "solvable");
});

onPage("a solution is played step by step", { puzzle: "tray(2,2)", board: '[null,"1","3","2"]' }, async (page) => {
  await answered(page, () => page.click("#solve"));
  await page.click(".player .next");
  await shows(page, ".player .count", "1 / 2");
  await page.keyboard.press("End");
  const cells = await page.$$eval(".player .piece[data-cell]", (all) =>
    all.map((piece) => piece.textContent.trim() + piece.dataset.cell),
  );
  assert.deepEqual(cells.sort(), ["10", "21", "32"]);
});

onPage("picked cells get commutators; the method and the census are drawn", { puzzle: "torus(3,3)" }, async (page) => {
  await page.check("input[value=pick]");
  assert.equal((await answered(page, () => tap(page, 0, 1))).reason.kind, "parity");
  assert.equal((await answered(page, () => tap(page, 4))).factors[0].cycles, "(1,2,5)");
  assert.ok((await answered(page, () => page.click("#method"))).algorithms.length > 0);
  assert.ok((await page.locator("#figure .player").count()) > 0);
  const { distribution } = await answered(page, () => page.click("#census"));
  assert.deepEqual(distribution, native("census", "torus(3,3)").distribution);
  assert.equal(await page.locator("#figure .bar").count(), distribution.length);
});

onPage("long work shows its best so far and can be cancelled", { puzzle: "torus(6,6)" }, async (page) => {
  await page.click("#scramble");
  await shows(page, "#verdict", "solvable");
  await page.selectOption("#effort", "60");
  await page.click("#solve");
  await shows(page, "#answer", "moves");
  await page.click("#cancel");
  await page.waitForSelector("#working", { state: "hidden" });
  assert.match(await page.textContent("#answer"), /moves/);
  await page.click("#reset");
  await page.waitForSelector("#verdict", { state: "hidden" });
  assert.equal((await answered(page, () => page.click("#solve"))).length, 0);
});

onPage("a crashed worker restarts, and the text is kept", { puzzle: "torus(2,2)" }, async (page) => {
  await answered(page, () => page.click("#census"));
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      globalThis.reportProgress = () => {
        throw new Error("broken");
      };
    });
  }
  await page.click("#census");
  await shows(page, "#answer", "Your puzzle is kept");
  assert.equal(await page.inputValue("#editor"), "torus(2,2)");
  assert.equal((await answered(page, () => page.click("#census"))).states, "24");
});

onPage("a reload keeps the puzzle, the position and even bad text", { puzzle: "tray(2,2)" }, async (page) => {
  await tap(page, 2);
  await page.waitForURL(/board=/);
  await page.reload();
  await reaches(page, "1 2 _ 3");
  await page.fill("#editor", "tours(4,4)");
  await shows(page, "#fault", "torus");
  await page.waitForURL(/tours/);
  await page.reload();
  assert.equal(await page.inputValue("#editor"), "tours(4,4)");
});

const TAG = "<img src=x onerror=alert(1)>";
const tagged = JSON.stringify({
  title: TAG,
  edges: [
    [TAG, "b"],
    ["b", "c"],
    ["c", TAG],
  ],
  goal: [TAG, "</script>", null],
});
onPage(
  "text from a link stays text",
  { puzzle: tagged, board: JSON.stringify(["</script>", TAG, null]) },
  async (page) => {
    await answered(page, () => page.click("#solve"));
    await shows(page, "#answer", TAG);
    await page.fill("#editor", `torus(${TAG})`);
    await shows(page, "#fault", TAG);
    assert.equal(await page.locator("img").count(), 0);
  },
);

onPage("a graph is drawn with the mouse, and a file is opened", {}, async (page) => {
  await page.getByText("Draw a graph").click();
  const [a, b, c] = [
    { x: 50, y: 50 },
    { x: 200, y: 50 },
    { x: 120, y: 150 },
  ];
  for (const position of [a, b, c, a, b, b, c, c, a]) await page.click("#sketch", { position });
  assert.equal(await page.inputValue("#editor"), "graph(1-2, 2-3, 1-3)");
  await shows(page, "#group", "order 2");
  const buffer = Buffer.from("\ufeffa = (1,2,3,4,5,6,7)\r\n", "utf16le");
  await page.setInputFiles("#file", { name: "seven.txt", mimeType: "text/plain", buffer });
  await shows(page, "#group", "C7");
});

const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true };
onPage(
  "nothing is wider than a phone",
  { puzzle: "cube(3)" },
  async (page) => {
    await shows(page, "#group", "laws");
    await page.getByRole("button", { name: "R", exact: true }).tap();
    await page.waitForURL(/board=/);
    assert.equal((await answered(page, () => page.tap("#solve"))).expression, "R'");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);
