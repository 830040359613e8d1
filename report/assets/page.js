
// The rest of the page: saving charts, opening options, cues for scrolling, and printing.

async function rasterise(svgBlob) {
  const scale = 2;
  const image = element("img", { src: URL.createObjectURL(svgBlob) });
  await image.decode();
  const canvas = element("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function saveChart(figure, format) {
  const markup = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const svgBlob = new Blob([markup], { type: "image/svg+xml" });
  const blob = format === "png" ? await rasterise(svgBlob) : svgBlob;
  element("a", { href: URL.createObjectURL(blob), download: `${figure.dataset.name}.${format}` }).click();
}

/** Not every browser opens the details that a link leads into. */
function openOffer(hash) {
  const details = byId(hash.slice(1))?.closest(".offer");
  if (details) details.open = true;
}

/** Keeps a hint above a box while its content is too wide, and lets the keyboard scroll it. */
function watchOverflow(box) {
  const hint = element("p", { className: "scroll-hint", hidden: true }, "Scroll sideways for more →");
  box.before(hint);
  const title = box.closest("details, section").querySelector("summary, h2").textContent;
  const name = box.closest("figure")?.ariaLabel ?? box.firstElementChild.ariaLabel ?? title;
  const update = () => {
    const isTooWide = box.scrollWidth > box.clientWidth;
    hint.hidden = !isTooWide;
    box.classList.toggle("overflowing", isTooWide);
    if (isTooWide || box.scrollHeight > box.clientHeight) {
      Object.assign(box, { tabIndex: 0, role: "group", ariaLabel: name });
    }
  };
  // The update resizes what is observed, so it waits for the next frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  observer.observe(box);
  observer.observe(box.firstElementChild);
}

/** Opens the folded lists for printing. Of the options' tests, only those that the reader opened are printed. */
function unfoldWhilePrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll(".folding:not([open])")];
    folded.forEach((details) => (details.open = true));
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}

function start() {
  if (byId("data")) {
    new Explorer(JSON.parse(byId("data").textContent));
    byId("slides").open = false;
  }
  for (const button of document.querySelectorAll("[data-save]")) {
    button.onclick = () => saveChart(button.closest("figure"), button.dataset.save);
  }
  for (const link of document.querySelectorAll("#options a")) {
    link.onclick = () => openOffer(link.hash);
  }
  if (location.hash) openOffer(location.hash);
  for (const part of document.querySelectorAll(".scripted")) {
    part.hidden = false;
  }
  document.querySelectorAll(".scroll").forEach(watchOverflow);
  unfoldWhilePrinting();
}

start();
