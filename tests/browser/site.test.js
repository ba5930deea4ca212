// Writes the collection's site with `golf report`, and reads it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { faults } from "./faults.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const GOLF = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/golf");
const WIDTHS = { phone: 360, desktop: 1280 };

const scratch = fs.mkdtempSync(join(tmpdir(), "golf-site-"));
let browser, page, site, challenges;

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM || paths.find(fs.existsSync) || assert.fail("put chromium on PATH, or set CHROMIUM");
}

/** Returns the addresses of the pages. */
function report(collection) {
  const folder = fs.mkdtempSync(join(scratch, "site-"));
  const { status, stderr, error } = spawnSync(GOLF, ["report", folder], { cwd: collection, encoding: "utf8" });
  assert.ifError(error);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return Object.fromEntries(fs.readdirSync(folder).map((file) => [file, pathToFileURL(join(folder, file)).href]));
}

/** Runs a command that a page gives. Outside a collection, golf uses the one that it was built with. */
function run(command) {
  const env = { ...process.env, PATH: dirname(GOLF) + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", command], { cwd: scratch, env, encoding: "utf8" });
}

async function newPage(options) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  return context.newPage();
}

/** A click returns while a long page is still being read. */
async function follow(link) {
  await link.click();
  await link.page().waitForLoadState();
}

async function download(listing) {
  const [saved] = await Promise.all([page.waitForEvent("download"), listing.getByText("Download", { exact: true }).click()]);
  const file = join(scratch, saved.suggestedFilename());
  await saved.saveAs(file);
  return fs.readFileSync(file, "utf8");
}

async function clipboardAfter(action) {
  await page.evaluate(() => navigator.clipboard.writeText("nothing was copied"));
  await action();
  return page.evaluate(() => navigator.clipboard.readText());
}

function copyByButton(listing) {
  return clipboardAfter(async () => {
    await listing.getByRole("button").click();
    await listing.getByRole("button", { name: "Copied" }).waitFor();
  });
}

/** As a reader selects it: one line by a triple click, and several as a whole. */
function copyBySelection(listing) {
  return clipboardAfter(async () => {
    const source = listing.locator(".source");
    const hasLines = await source.evaluate((pre) => {
      const shown = pre.cloneNode(true);
      shown.querySelectorAll(".box").forEach((box) => box.remove());
      return shown.textContent.includes("\n");
    });
    await (hasLines ? source.selectText() : source.click({ clickCount: 3, position: { x: 20, y: 24 } }));
    await listing.page().keyboard.press("ControlOrMeta+C");
  });
}

/** By a drag that starts in the margin above the code, and ends in the one below it. */
function copyByDrag(listing) {
  return clipboardAfter(async () => {
    await listing.evaluate((element) => {
      const [above, source] = [element.previousElementSibling, element.querySelector(".source")];
      getSelection().setBaseAndExtent(above, above.childNodes.length, source.nextElementSibling, 0);
    });
    await listing.page().keyboard.press("ControlOrMeta+C");
  });
}

before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    // Chromium cannot start its sandbox as root.
    chromiumSandbox: process.getuid() !== 0,
  });
  page = await newPage();
  site = report(ROOT);
  ({ challenges } = JSON.parse(execFileSync(GOLF, ["score", "--json"], { cwd: ROOT })));
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

test("every page reads well at each width, in light and dark, and its links lead somewhere", async () => {
  const [problems, targets, links] = [[], new Set(), []];
  page.on("pageerror", (error) => problems.push(`${page.url()}: ${error}`));
  page.on("console", (message) => problems.push(`${page.url()}: ${message.text()}`));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(`loads ${request.url()}`));
  for (const [file, url] of Object.entries(site)) {
    await page.goto(url);
    const ids = await page.$$eval("[id]:not(details *)", (all) => all.map((element) => element.id));
    for (const target of [url, ...ids.map((id) => new URL(`#${id}`, url).href)]) targets.add(target);
    const hrefs = await page.$$eval("a:not([download])", (all) => all.map((link) => link.href));
    links.push(...hrefs.filter((href) => href.startsWith("file:")).map((href) => [file, href]));
    assert.ok(hrefs.includes(site["index.html"]), `${file} has no way back`);

    // Of those that share a name, the last stays open and stands for the rest.
    await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
    for (const [device, width] of Object.entries(WIDTHS)) {
      await page.setViewportSize({ width, height: 800 });
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const found = await page.evaluate(faults, colorScheme);
        problems.push(...found.map((fault) => `${file}, ${device}, ${colorScheme}: ${fault}`));
      }
    }
  }
  problems.push(...links.filter(([, href]) => !targets.has(href)).map((link) => link.join(" links to ")));
  assert.deepEqual(problems, []);
});

test("every solution's download passes the judge at its score, and a copy is the same", async () => {
  const withoutScript = await newPage({ javaScriptEnabled: false });
  for (const challenge of challenges) {
    for (const solution of challenge.solutions) {
      const name = `${challenge.name}/${solution.name}`;
      const url = site[`${challenge.name}-${solution.name}.html`];
      await page.goto(url);
      const code = await download(page.locator(".listing"));
      const command = await page.locator(".command").textContent();
      const { results } = JSON.parse(run(`${command} --json`));
      assert.deepEqual([results[0].verdict, results[0].bytes], ["pass", solution.bytes], name);
      assert.ok(fs.readFileSync(join(ROOT, "solutions", `${name}.rs`), "utf8").startsWith(code), name);

      assert.equal(await copyByButton(page.locator(".listing")), code, name);
      assert.equal(await copyBySelection(page.locator(".listing")), code, name);
      assert.equal(await copyByDrag(page.locator(".listing")), code, name);
      const isWhole = await page.locator(".listing .source").evaluate((pre) => pre.scrollHeight <= pre.clientHeight + 1);
      assert.ok(isWhole, `${name} stands in a box that scrolls`);
      await withoutScript.goto(url);
      const selected = await copyBySelection(withoutScript.locator(".listing"));
      // The browser may add a final newline, which is not scored.
      assert.equal(selected.trimEnd(), code.replaceAll("\0", "\\0"), name);
    }
  }
});

test("every awkward character survives a download and a copy", async () => {
  const controls = Array.from({ length: 32 }, (_, code) => String.fromCharCode(code)).join("").replace("\r", "");
  const code = `|n|\t"${controls}\x7f\x85\xa0\u200b\ufeffé  <&amp;😀".len()as u8\n  *n*0`;
  const folder = join(scratch, "awkward/solutions/c");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, "challenge.toml"), "title='C'\nsignature='fn(u8)->u8'\nexamples=[{input=[1],output=0}]");
  fs.writeFileSync(join(folder, "odd.rs"), code);
  await page.goto(report(join(scratch, "awkward"))["c.html"]);
  for (const take of [download, copyByButton, copyBySelection, copyByDrag]) {
    assert.equal(await take(page.locator(".listing")), code, take.name);
  }
});

test("a reader gets from the index to a challenge, a solution at work, its trick, and back", async () => {
  await page.setViewportSize({ width: WIDTHS.phone, height: 800 });
  for (const challenge of challenges) {
    await page.goto(site["index.html"]);
    await follow(page.getByRole("link", { name: challenge.title, exact: true }));
    assert.ok(await page.locator(".steps").count(), `${challenge.name} has no steps.json; see docs/site.md`);
    await follow(page.locator(".milestone a").last());
    const record = page.url();
    assert.ok(await page.locator("[open] > .result").isVisible(), `${record} has no trace`);
    assert.ok(await page.locator(".tricks a").count(), `no trick in docs/tricks.md links to ${record}`);
    await follow(page.locator(".tricks a").first());
    await follow(page.locator(`.trick:has(> :target) a[href$="/${record.split("/").pop()}"]`).first());
    await follow(page.getByRole("link", { name: `Back to ${challenge.name}` }));
    assert.equal(await page.locator("h1").textContent(), challenge.title);
  }
});

test("every download on a challenge's page comes with a command that passes", async () => {
  await page.goto(site["dice-face.html"]);
  for (const listing of await page.locator(".listing").all()) {
    await download(listing);
    assert.match(run(await listing.locator(".command").textContent()), /^pass/);
  }
});

test("the plain solution leads to the steps, and each shows the whole program with its change", async () => {
  const reader = await newPage({ javaScriptEnabled: false });
  for (const { name } of challenges) {
    const { steps } = JSON.parse(fs.readFileSync(join(ROOT, "solutions", name, "steps.json")));
    await reader.goto(site[`${name}-straightforward.html`]);
    await follow(reader.getByRole("link", { name: "Follow the golfer's steps" }));
    await reader.locator(".steps summary").last().click();
    const programs = reader.locator(".steps .source");
    assert.ok(await programs.last().isVisible(), name);
    const texts = steps.map(({ text }) => text.replaceAll("\0", "\\0"));
    assert.deepEqual(await programs.allTextContents(), texts, name);
    assert.equal(await programs.filter({ has: reader.locator("del, ins") }).count(), steps.length, name);
    // Undoing the marks gives the program before. Removed control bytes are spelt out, so those steps are left out.
    const undone = await programs.evaluateAll((all) =>
      all.map((pre) => [...pre.firstChild.childNodes].map((node) => (node.localName === "ins" ? "" : (node.dataset?.removed ?? node.textContent))).join("")),
    );
    const plain = steps.slice(0, -1).map(({ text }, index) => [text, undone[index + 1]]).filter(([text]) => !/[\x00-\x1f\x7f]/.test(text));
    assert.ok(plain.length, name);
    for (const [before, restored] of plain) assert.equal(restored, before, name);
  }
});

test("a reader chooses an example, opens the values in the middle, and sees the board's target", async () => {
  const reader = await newPage({ javaScriptEnabled: false });
  await reader.goto(site["spelling-alphabet-bit-packed.html"]);
  const shown = reader.locator("[name=example][open]");
  assert.equal(await shown.locator(".result").textContent(), 'It gives "Charlie"');
  await reader.locator("[name=example] > summary", { hasText: "with a double t" }).click();
  assert.equal(await shown.locator(".result").textContent(), 'It gives "Juliett"');
  assert.match(run(await shown.locator(".explain").textContent()), /result: "Juliett"/);
  const middle = shown.locator(".middle", { hasText: "816 values" }).first();
  await middle.locator("summary").click();
  const runs = (await middle.locator(".value").innerText()).split(", ");
  assert.equal(runs.reduce((sum, run) => sum + Number(run.split("×")[1] ?? 1), 0), 816);

  await reader.goto(site["knight-distance-bit-packed.html"]);
  const rounds = shown.locator(".trace li", { hasText: "after each round" }).first().locator(".board");
  assert.equal(`It gives ${await rounds.count()}`, await shown.locator(".result").textContent());
  const [reached, target] = await Promise.all([".set", ".target"].map((kind) => rounds.last().locator(kind).getAttribute("d")));
  assert.ok(target && reached.includes(target));
  assert.equal((await reader.locator(".coordinate").allTextContents()).join(""), "87654321abcdefgh");
});

test("any input of a small domain shows its result, and the command that traces it", async () => {
  await page.goto(site["knight-distance-formula.html"]);
  assert.equal(await page.locator(".domain option").count(), 4096);
  await page.getByLabel("What it gives for").selectOption({ label: 'b"h1g2" → 4' });
  assert.equal(await page.locator(".domain .output").innerText(), "4");
  assert.match(run(await page.locator(".domain .explain").textContent()), /result: 4\n/);
});

test("two solutions stand side by side, and the chart divides each score as the scoreboard does", async () => {
  const reader = await newPage({ javaScriptEnabled: false, viewport: { width: WIDTHS.desktop, height: 800 } });
  for (const { name, solutions } of challenges) {
    await reader.goto(site[`${name}.html`]);
    const rows = await Promise.all((await reader.locator(".balance tbody tr").all()).map((row) => row.locator("> *").allTextContents()));
    const scores = solutions.map((solution) => [solution.name, `${solution.data_bytes}`, `${solution.logic_bytes}`]);
    assert.deepEqual(rows.sort(), scores.sort(), name);
  }
  await reader.goto(site["knight-distance.html"]);
  await follow(reader.locator("#formula").getByRole("link", { name: "Beside another" }));
  await reader.locator(".pair summary", { hasText: "slice-pattern" }).click();
  const pair = reader.locator(".pair[open]");
  const [left, right] = await Promise.all((await pair.locator(".source").all()).map((source) => source.boundingBox()));
  assert.ok(left.y === right.y && left.x + left.width < right.x);
  const { differences } = JSON.parse(run(`${await pair.locator("> .legend code").textContent()} --json`));
  const expected = [0, 1].flatMap((side) => differences.map((change) => change[side]).filter(Boolean));
  assert.deepEqual(await pair.locator("mark").allTextContents(), expected);
});
