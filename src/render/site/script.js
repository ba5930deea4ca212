// The pages read without this. It adds the Copy buttons, shows a chosen input in full, and labels what scrolls sideways.
for (const listing of document.querySelectorAll(".listing")) {
  const button = listing.querySelector("button");
  button.hidden = false;
  button.onclick = async () => {
    const base64 = listing.querySelector("a[download]").href.split(",")[1];
    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    try {
      await navigator.clipboard.writeText(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(listing.querySelector(".source"));
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  };
}

// Left to itself, a browser cannot copy a NUL, may turn an odd space into a plain one, and adds line
// breaks round a block. So the code in a selection is copied from here, wherever that begins or ends.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return;
  const whole = selection.getRangeAt(0).cloneRange();
  const isSelected = (source) => whole.intersectsNode(source) && !source.closest("details:not([open])");
  const sources = [...document.querySelectorAll(".source")].filter(isSelected);
  if (!sources.length) return;
  const select = (range) => (selection.removeAllRanges(), selection.addRange(range), selection);
  const prose = (range) => select(range).toString().trim();
  const [parts, rest] = [[], whole.cloneRange()];
  for (const source of sources) {
    const [before, inside] = [rest.cloneRange(), rest.cloneRange()];
    if (!source.contains(rest.startContainer)) {
      before.setEndBefore(source);
      parts.push(prose(before));
      inside.setStart(source, 0);
    }
    if (!source.contains(rest.endContainer)) inside.setEnd(source, source.childNodes.length);
    const copy = inside.cloneContents();
    for (const box of copy.querySelectorAll("[data-code='00']")) box.textContent &&= "\0";
    parts.push(copy.textContent);
    rest.setStartAfter(source);
  }
  parts.push(prose(rest));
  select(whole);
  event.clipboardData.setData("text/plain", parts.filter(Boolean).join("\n"));
  event.preventDefault();
});

for (const select of document.querySelectorAll(".domain select")) {
  const chosen = select.parentElement.nextElementSibling;
  const [result, command] = chosen.querySelectorAll("code");
  select.onchange = () => {
    const { dataset } = select.selectedOptions[0];
    result.textContent = dataset.result;
    command.textContent = `${command.dataset.command} ${dataset.input}`;
    command.parentElement.hidden = !dataset.input;
    chosen.hidden = false;
  };
  select.onchange();
}

const label = (box) => box.classList.toggle("wide", box.scrollWidth > box.clientWidth + 1);
const watcher = new ResizeObserver((changes) =>
  requestAnimationFrame(() => changes.forEach(({ target }) => label(target))),
);
document.querySelectorAll(".scroll, pre").forEach((box) => watcher.observe(box));
