// Fits the public page to a wide screen by measuring it, since nobody knows which font it will be drawn in.
// Sizes are in hundredths of the screen's height. Detail is given up before the type gets too small for a room.
const SIZES = [4.2, 3.8, 3.5, 3.2, 3, 2.8, 2.6, 2.45, 2.3, 2.15, 2, 1.8, 1.6, 1.4, 1.2, 1, 0.8, 0.6];
const COLUMNS = [3, 2, 4];
const ECONOMIES = [
  { adds: "", smallest: 3.2 },
  { adds: "without-remarks", smallest: 3 },
  { adds: "without-log", smallest: 2.3 },
  { adds: "without-batch", smallest: 2.3 },
  { adds: "without-units", smallest: 2.3 },
  { adds: "break-words", smallest: 0 },
];
const root = document.documentElement;

// Each box goes to the foot of the column that is shortest so far.
function fitsIn(columns) {
  root.style.setProperty("--columns", columns);
  const gap = 0.4 * parseFloat(getComputedStyle(root).fontSize);
  const feet = Array(columns).fill(main.offsetHeight);
  const boxes = [...main.querySelectorAll(".box")].map((box) => [box, box.offsetHeight]).filter(([, height]) => height);
  const isTooWide = [...main.querySelectorAll("section, header, .map td")].some((part) => part.scrollWidth > part.clientWidth + 1);
  for (const [box, height] of boxes) {
    const column = feet.indexOf(Math.min(...feet));
    box.style.setProperty("--column", column);
    box.style.setProperty("--top", `${feet[column]}px`);
    feet[column] += height + gap;
  }
  return !isTooWide && Math.max(...feet) <= innerHeight;
}

function fitsAt(size) {
  root.style.fontSize = `${size}vh`;
  return COLUMNS.some(fitsIn);
}

function fit() {
  root.className = "";
  root.style.fontSize = "";
  if (innerWidth < 960 || innerHeight < 540 || innerWidth < innerHeight) return;
  for (const { adds, smallest } of ECONOMIES) {
    root.className = `${root.className || "projector"} ${adds}`;
    const sizes = SIZES.filter((size) => size >= smallest);
    if (fitsAt(sizes.at(-1)) && sizes.some(fitsAt)) return;
  }
}

// These letters change their width when the font does.
const ruler = document.body.appendChild(document.createElement("span"));
ruler.textContent = "Turn 8 ●";
ruler.style.cssText = "position: fixed; top: 0; visibility: hidden; font-size: 100px; line-height: 1; white-space: pre";
new ResizeObserver(() => requestAnimationFrame(fit)).observe(ruler);
addEventListener("resize", fit);
document.addEventListener("screen", fit);
fit();
