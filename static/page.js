// The parts of the page that Python cannot reach cheaply. No rules and no screens.
import "./landing.js";
import "./offline.js";
import "./paint.js";
import "./taps.js";

const { simplex } = globalThis;

// A field that saves when it is left must not lose its text to a phone that closes the page.
addEventListener("visibilitychange", () => document.hidden && document.activeElement.blur());
addEventListener("pagehide", () => document.activeElement.blur());

// The browser asks before a reload drops changes that storage has refused.
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// After the frame, and once a dialog that has closed has freed the page: an inert one is silent.
simplex.say = async (text) => {
  do await simplex.answered();
  while (document.querySelector("#app[inert] ~ #dialog:not([open])"));
  const spoken = document.querySelector("#dialog[open] #spoken-in-dialog") ?? document.getElementById("spoken");
  // Screen readers pass over a text that has not changed.
  spoken.textContent = spoken.textContent === text ? `${text}\u00a0` : text;
};

// Done, Attack and closing a fold must not pass over what was typed beside them. True if that came first.
simplex.takeTyped = (button) => {
  const region = button.closest(".fold, #dialog, #dock");
  const refused = region.querySelector("[aria-invalid]");
  const typed = [...region.querySelectorAll("form [name=text]")].find((field) => field.value.trim());
  if (refused) refused.focus();
  else typed?.form.requestSubmit();
  return Boolean(refused || typed);
};

// The browser is left to open a new tab, and to leave the plain address, which the front door may cover.
simplex.movesWithinApp = ({ altKey, ctrlKey, metaKey, shiftKey }, link) => {
  const opensElsewhere = altKey || ctrlKey || metaKey || shiftKey || link.target;
  return !opensElsewhere && location.hash !== "" && location.hash !== link.hash;
};

simplex.closeDialog = () => {
  document.activeElement.blur(); // or a field that saves when it is left would go unsaved
  document.getElementById("shade").click();
};
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && document.getElementById("dialog").open) simplex.closeDialog();
});

// Phones print after `print()` has returned, so the paper is kept until the player moves on.
for (const kind of ["click", "keydown", "popstate"]) {
  addEventListener(kind, () => document.getElementById("print").replaceChildren(), true);
}

// An import in another window writes hundreds of keys, and Python hears of them once.
let stored;
addEventListener("storage", ({ key }) => {
  if (!simplex.isData(key)) return;
  clearTimeout(stored);
  stored = setTimeout(() => dispatchEvent(new Event("simplex-stored")), 100);
});

// A field that the player has never been in reports its caret at 0, where nobody wants it.
const entered = new WeakSet();
addEventListener("focusin", ({ target }) => entered.add(target));
simplex.aroundCaret = (id) => {
  const field = document.getElementById(id);
  if (!entered.has(field)) return;
  return [field.value.slice(field.selectionStart, field.selectionEnd), field.value.slice(field.selectionEnd)];
};
simplex.putCaret = (id, after) => {
  const field = document.getElementById(id);
  if (!entered.has(field)) return; // older Safari would focus it, and raise the keyboard
  const at = field.value.length - after.length;
  field.setSelectionRange(at, at);
};

// The size at which the stylesheet gives the dock a column of its own.
const wide = matchMedia("(min-width: 900px) and (min-height: 501px)");
simplex.wide = wide.matches;
wide.addEventListener("change", () => {
  simplex.wide = wide.matches;
  dispatchEvent(new Event("simplex-news"));
});

// In the next frame, so that the tap does not lay the page out twice.
simplex.reveal = (id, block = "nearest") =>
  simplex.entered.then(() => requestAnimationFrame(() => document.getElementById(id)?.scrollIntoView({ block })));

// At once if it can be, since a phone raises its keyboard only during a tap.
simplex.focus = (id) => {
  const field = document.getElementById(id);
  if (field?.closest(".unseen-yet")) simplex.entered.then(() => field.focus());
  else field?.focus();
};

let awake = false;
let wakeLock = null; // a promise of it
let lockHeld = null;
simplex.stayAwake = (wanted) => {
  awake = wanted;
  wakeLock?.then((lock) => lock?.release());
  wakeLock = wanted ? navigator.wakeLock?.request("screen").then((lock) => (lockHeld = lock), () => null) : null;
};
// An iPhone grants a page's first lock only during a tap, and any phone may take a lock back.
addEventListener("click", () => awake && (!lockHeld || lockHeld.released) && simplex.stayAwake(true), true);

// Tells `seen` of each new code, and resolves once the video has left the page.
simplex.scan = async (id, seen) => {
  const { decodeQR } = await import("../runtime/qr/decode.js");
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280 } });
  const video = document.getElementById(id);
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { willReadFrequently: true });
  let text = "";
  try {
    if (video) video.srcObject = stream;
    while (video?.isConnected) {
      await new Promise((done) => setTimeout(done, 120));
      if (!video.videoWidth) continue;
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
      context.drawImage(video, 0, 0);
      const previous = text;
      try {
        text = decodeQR(context.getImageData(0, 0, canvas.width, canvas.height));
      } catch {} // no code in this frame
      if (text !== previous && video.isConnected) seen(text);
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
};

simplex.table = () => import("./table.mjs");
