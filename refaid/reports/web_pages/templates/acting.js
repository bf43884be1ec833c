// Puts a request together by asking the server where each tap leads, and then sends it until it is answered.
const SECONDS_TO_ANSWER = 6;
const MINUTES_WORTH_SENDING = 5;  // by then the referee will have been told by word of mouth
const DOUBLE_TAP_MS = 350;
const element = (id) => document.getElementById(id);
const sheet = element("sheet");
let taps = [], words = null, isAsking = false, isSending = false, waitingBefore = new Map();

async function post(page, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), SECONDS_TO_ANSWER * 1000);
  try {
    const reply = await fetch(`${address}/${page}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      // With no referrer at all, some browsers would not say which origin this is.
      referrerPolicy: "same-origin",
      body: JSON.stringify(body),
      signal: stop.signal,
    });
    return { status: reply.status, ...(await reply.json()) };
  } catch {
    return { status: 0, refused: "The referee's computer did not answer. Try again in a moment." };
  } finally {
    clearTimeout(timer);
  }
}

// The sheet

function setAsking(value) {
  isAsking = value;
  sheet.setAttribute("aria-busy", value);
}

async function follow(newTaps) {
  if (isAsking) return;
  setAsking(true);
  const reply = await post("sheet", { taps: newTaps });
  setAsking(false);
  if (reply.refused && !sheet.open) return void tell("", reply.refused);
  element("sheet-error").textContent = reply.refused ?? "";
  if (reply.refused || (!sheet.open && newTaps.length > 1)) return;
  taps = newTaps;
  words = reply.words;
  element("sheet-body").innerHTML = reply.sheet;
  element("back").disabled = taps.length < 2;
  // The second half of a double tap must not send what the first has only just shown.
  element("send").disabled = true;
  setTimeout(() => { if (taps === newTaps) element("send").disabled = !words; }, DOUBLE_TAP_MS);
  if (!sheet.open) sheet.showModal();
}

function tapOn(event) {
  const tapped = event.target.closest("[data-tap]");
  if (tapped && document.body.classList.contains("acting")) follow([tapped.dataset.tap]);
}

async function withdraw(event) {
  const receipt = event.target.closest(".withdraw")?.closest("[data-id]");
  if (!receipt) return;
  ignoreSecondTap();
  const reply = await post("withdrawals", { id: receipt.dataset.id });
  if (reply.refused) tell(receipt.querySelector(".words").textContent, reply.refused);
}

// It would land on whatever comes to be under the finger.
function ignoreSecondTap() {
  main.inert = true;
  setTimeout(() => { main.inert = false; }, DOUBLE_TAP_MS);
}

main.addEventListener("click", tapOn);
main.addEventListener("click", withdraw);
main.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[role=button]")) return;
  event.preventDefault();
  tapOn(event);
});
sheet.addEventListener("click", (event) => {
  const button = event.target.closest("[data-next]");
  if (button) follow([...taps, button.dataset.next]);
});
sheet.addEventListener("submit", (event) => {
  event.preventDefault();
  follow([...taps, `type:${sheet.querySelector("input").value}`]);
});
element("cancel").onclick = () => sheet.close();
element("back").onclick = () => follow(taps.slice(0, -1));
element("send").onclick = () => {
  if (!sheet.open || !words || isAsking) return;
  sheet.close();
  ignoreSecondTap();
  notices = [];
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((number) => number.toString(36)).join("-");
  outbox.push({ id, taps, words, at: Date.now() });
  words = null;
  sendAll();
};

// The outbox. A request keeps its id however often it is sent, and outlasts a reload of the page.

let outbox = [], notices = [];
try { outbox = JSON.parse(sessionStorage.getItem(address)) ?? []; } catch { /* storage is turned off */ }

function tell(about, news) {
  notices = [...notices.slice(-2), { about, news: `${news} Tap here to clear this.` }];
  showOutbox();
}

function showOutbox() {
  try { sessionStorage.setItem(address, JSON.stringify(outbox)); } catch { /* storage is turned off */ }
  const sending = outbox.map((request) => ({ about: request.words, news: "Sending…", kind: "waiting" }));
  element("outbox").replaceChildren(...[...sending, ...notices].map(({ about, news, kind }) => {
    const row = document.createElement("li");
    row.className = kind ?? "";
    row.append(`${about} `, Object.assign(document.createElement("b"), { textContent: news }));
    return row;
  }));
}

async function sendAll() {
  showOutbox();
  if (isSending) return;
  isSending = true;
  while (outbox.length) {
    const { id, taps, words, at } = outbox[0];
    const reply = Date.now() - at < MINUTES_WORTH_SENDING * 60_000
      ? await post("requests", { id, taps, words })
      : { refused: "This may never have arrived. Look in the log before you send it again." };
    if (reply.status === 0 || reply.status === 429 || reply.status >= 500) break;
    outbox.shift();
    if (reply.refused) tell(words, reply.refused);
    showOutbox();
  }
  isSending = false;
}

element("outbox").onclick = () => { notices = []; showOutbox(); };
setInterval(() => outbox.length && sendAll(), 1000);

function takeUpScreen() {
  const isOpen = Boolean(document.querySelector("#dock[data-open]"));
  if (isOpen && !document.body.classList.contains("acting")) {
    notices = notices.filter((notice) => notice.about);
    showOutbox();
  }
  document.body.classList.toggle("acting", isOpen);
  if (!isOpen && sheet.open) sheet.close();
  for (const unit of main.querySelectorAll(".army [data-tap]")) {
    if (isOpen) Object.assign(unit, { tabIndex: 0 }).setAttribute("role", "button");
    else ["tabindex", "role"].forEach((name) => unit.removeAttribute(name));
  }

  // Requests that wait are not saved, so they go if the referee's program stops.
  const receipts = [...main.querySelectorAll("#dock [data-id]")];
  for (const [id, about] of isOver ? [] : waitingBefore) {
    if (!receipts.some((receipt) => receipt.dataset.id === id)) {
      tell(about, "This is no longer waiting. If it is not in the log, send it again.");
    }
  }
  const waiting = receipts.filter((receipt) => receipt.matches(".waiting"));
  waitingBefore = new Map(waiting.map((receipt) => [receipt.dataset.id, receipt.querySelector(".words").textContent]));
}

document.addEventListener("screen", takeUpScreen);
takeUpScreen();
sendAll();
