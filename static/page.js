// The parts of the page that Python cannot reach cheaply. No rules and no screens.
import { Idiomorph } from "../runtime/idiomorph.esm.js";
import "./offline.js";
import "./taps.js";

const { simplex } = globalThis;

const utf8 = new TextDecoder();
const actionOf = (element) => element.dataset.click?.split(",")[0];

// Keeps a keyboard's place when the control that it was on is gone, disabled, or has become another.
simplex.paint = (id, bytes, typingIn, outright) => {
  const region = document.getElementById(id);
  const active = document.activeElement;
  const hadFocus = active !== region && region.contains(active);
  const action = actionOf(active);
  draw(region, utf8.decode(bytes), typingIn, outright);
  if (!hadFocus || outright || id === "dialog") return;
  if (active.isConnected && !active.disabled && actionOf(active) === action) return;
  const usable = (within, what) => within?.querySelector(`${what}:not(:disabled)`);
  const next =
    (active.disabled && usable(active.closest(".stepper, .pager"), "button")) ||
    usable(region, ".primary") ||
    document.getElementById("screen");
  next.focus({ preventScroll: true });
};

// A field that saves when it is left must not lose its text to a phone that closes the page.
addEventListener("visibilitychange", () => document.hidden && document.activeElement.blur());
addEventListener("pagehide", () => document.activeElement.blur());

let owed; // what the screen is to show, while a part of it is as it was

// What lies below the view on a phone changes only after the frame that answers the tap.
function draw(region, html, typingIn, outright) {
  const isScreen = region.id === "screen";
  if (isScreen) owed = null;
  if (outright || !html || !region.firstChild) {
    region.innerHTML = html;
    return;
  }
  if (!isScreen || simplex.wide) return morph(region, html, typingIn);
  if (!morph(region, html, typingIn, new Set(belowTheView(region)))) return;
  const mine = (owed = { html });
  simplex.entered = simplex.answered().then(() => owed === mine && morph(region, html, typingIn));
}

function belowTheView(region) {
  const last = [...region.querySelectorAll(".row")].find((row) => row.getBoundingClientRect().bottom > innerHeight);
  return simplex.following(last, region).filter((each) => !each.contains(document.activeElement));
}

// True if it has left one of `later` that should change.
function morph(region, html, typingIn, later = new Set()) {
  let left = false;
  const isField = (node) => node.nodeName === "INPUT" || node.nodeName === "TEXTAREA";
  // Given the text, Idiomorph would make a whole document to parse it in.
  const parsed = Object.assign(document.createElement("div"), { innerHTML: html });
  Idiomorph.morph(region, parsed.childNodes, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, next) {
        if (old.isEqualNode(next)) return false;
        if (later.has(old)) return !(left = true);
        // What the player has typed stays until the app itself gives the field another value.
        if (isField(old) && (old.defaultValue !== next.defaultValue || old.id !== next.id)) {
          const typed = old.value;
          old.defaultValue = next.defaultValue;
          const wanted = old === typingIn ? typed : next.defaultValue;
          if (old.value !== wanted) old.value = wanted;
        }
      },
      beforeAttributeUpdated: (name, node) => !(name === "value" && isField(node)),
    },
  });
  return left;
}

// Lays a screen out unseen, so that the browser has its fonts and images ready for the real one.
simplex.rehearse = (html) => {
  const stage = document.createElement("div");
  stage.style.cssText = "position: fixed; inset: 0; visibility: hidden; contain: strict";
  stage.innerHTML = html;
  document.body.append(stage);
  stage.scrollHeight;
  stage.remove();
};

// Done and Attack must not pass over what was typed beside them. True if that came first.
simplex.takeTyped = (button) => {
  const region = button.closest("#dialog, #dock");
  const refused = region.querySelector("[aria-invalid]");
  const typed = [...region.querySelectorAll("form [name=text]")].find((field) => field.value.trim());
  if (refused) refused.focus();
  else typed?.form.requestSubmit();
  return Boolean(refused || typed);
};

addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) document.querySelector("#dialog[open] + #shade")?.click();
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

let wakeLock = null;
simplex.stayAwake = (wanted) => {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
};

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

// Before the first tap a browser refuses, and complains. iPhones cannot.
simplex.buzz = () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.([120, 60, 120]);

simplex.table = () => import("./table.mjs");
