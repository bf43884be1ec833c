// Keeps the page up with the game. Each new screen is announced to the rest of the script as a "screen" event.
const main = document.querySelector("main");
const lostNotice = document.getElementById("lost");
const lastSent = new Map();
let source, heardAt, isOver = false;

// Only the sections that have changed are replaced, so that what is scrolled or under a finger stays put.
function showScreen(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const sections = [...holder.content.children];
  const ids = new Set(sections.map((section) => section.id));
  for (const old of [...main.children]) {
    if (!ids.has(old.id)) old.remove();
  }
  sections.forEach((section, place) => {
    const old = main.children[place];
    const sent = section.outerHTML;
    if (old?.id !== section.id) main.insertBefore(section, old ?? null);
    else if (lastSent.get(section.id) !== sent) old.replaceWith(section);
    lastSent.set(section.id, sent);
  });
  linkPages();
  document.dispatchEvent(new Event("screen"));
}

function showThatAddressHasGone() {
  isOver = true;
  source.close();
  main.replaceChildren();
  lostNotice.textContent = "This address no longer works. Ask the referee for the new one.";
  lostNotice.hidden = false;
  document.dispatchEvent(new Event("screen"));
}

function listen() {
  if (isOver) return;
  source?.close();
  heardAt = Date.now();
  source = new EventSource(address + "/events");
  source.onmessage = (event) => {
    heardAt = Date.now();
    lostNotice.hidden = true;
    const html = JSON.parse(event.data);
    if (html) showScreen(html);
  };
  source.addEventListener("gone", showThatAddressHasGone);
  source.onerror = () => { lostNotice.hidden = false; };
}

// A stream that is refused gives no reason. Another game may have the port for a while, so the page goes on trying.
async function sayWhyRefused() {
  const reply = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (isOver) return;
  lostNotice.textContent = reply?.status === 404
    ? "This address is not being answered. Ask the referee whether it has changed."
    : "Out of touch with the referee. Trying again…";
}

// A phone that has slept may hold a dead connection with no error, so silence counts as one.
setInterval(() => {
  if (isOver) return;
  const wasRefused = source.readyState === EventSource.CLOSED;
  if (wasRefused) sayWhyRefused();
  if (wasRefused || Date.now() - heardAt > SILENCE_MS) {
    lostNotice.hidden = false;
    listen();
  }
}, 1000);
document.addEventListener("visibilitychange", () => document.hidden || listen());
addEventListener("online", listen);
listen();
