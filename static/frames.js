// Keeps work out of the frame that answers a tap. Inlined after the loader.
const FIRST_ROWS = 2;
const LEAST_ROW = 44; // pixels

simplex.painted = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100); // a hidden page has no frames
  });

// A task later, so that a tap or a timer that has been waiting goes first.
simplex.answered = () => simplex.painted().then(() => new Promise((done) => setTimeout(done)));

// Safari has no requestIdleCallback.
simplex.idle = () =>
  new Promise((done) => (globalThis.requestIdleCallback ? requestIdleCallback(done, { timeout: 50 }) : setTimeout(done)));

// All that comes after an element, as few elements as hold it.
simplex.following = (node, within) => {
  const found = [];
  for (; node && node !== within; node = node.parentElement) {
    for (let next = node; (next = next.nextElementSibling); ) found.push(next);
  }
  return found;
};

// A new screen's first frame lays out only as many rows as reach the bottom of the view. The rest follow it.
simplex.entered = Promise.resolve();
simplex.enter = (scroll) => {
  const screen = byId("screen");
  const rows = screen.querySelectorAll(".row");
  let waiting = [];
  const stopAt = (row) => {
    for (const each of waiting) each.classList.remove("unseen-yet");
    waiting = simplex.following(row, screen);
    for (const each of waiting) each.classList.add("unseen-yet");
  };
  let at = 0;
  for (let more = FIRST_ROWS; more > 0; ) {
    stopAt(rows[(at += more)]);
    const last = rows[at]?.getBoundingClientRect();
    const empty = last ? screen.getBoundingClientRect().bottom + scroll - screen.scrollTop - last.bottom : 0;
    more = Math.ceil(empty / Math.max(last?.height ?? 0, LEAST_ROW));
  }
  screen.scrollTop = scroll;
  simplex.entered = simplex.answered().then(() => stopAt(null));
};
