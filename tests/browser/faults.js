/** Runs in a page, and lists what would hinder a reader. */
export async function faults(colorScheme) {
  const MIN_CONTRAST = 4.5;
  const found = new Set();
  const name = (element) => `<${element.localName} class="${element.className}">`;
  // The page's script labels what scrolls in the frame after a resize.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);

  if (document.documentElement.scrollWidth > innerWidth) found.add("the page is wider than the window");
  for (const image of document.images) {
    if (!image.naturalWidth) found.add(`this is not shown: ${image.alt}`);
  }

  if (/[\u2400-\u2421]/.test(document.body.textContent)) found.add("it has a control picture, which a font may lack");
  for (const box of document.querySelectorAll(".trick .scroll.wide")) {
    found.add(`this scrolls sideways: ${box.closest(".trick").querySelector("h3").textContent}`);
  }

  const luminance = (colour) => {
    const channels = colour.match(/[\d.]+/g).map((channel) => channel / 255);
    const [red, green, blue] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgb(") ? luminance(colour) : ground(element.parentElement);
  };
  if (ground(document.body) < 0.5 !== (colorScheme === "dark")) found.add(`it is not ${colorScheme}`);

  for (const element of document.querySelectorAll("body *:not(script, option)")) {
    const style = getComputedStyle(element);
    if (style.overflowX === "auto" && element.scrollWidth > element.clientWidth + 1) {
      const sign = getComputedStyle(element, "::before").content;
      if (!sign.includes("scrolls")) found.add(`${name(element)} scrolls with no sign of it`);
    }
    if ([...element.childNodes].some((node) => node instanceof Text && node.data.trim())) {
      const [ink, paper] = [luminance(style.color) + 0.05, ground(element) + 0.05];
      if (Math.max(ink / paper, paper / ink) < MIN_CONTRAST) found.add(`${name(element)} is too faint`);
    }
  }
  return [...found];
}
