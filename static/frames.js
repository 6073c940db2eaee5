// Keeps work out of the frame that answers a tap. Inlined after the loader.
const FIRST_ROWS = 2;
const LEAST_ROW = 44; // pixels

simplex.painted = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100); // a hidden page has no frames
  });

// Resolves one task after the next frame, so that a waiting tap or timer goes first.
simplex.answered = () => simplex.painted().then(() => new Promise((done) => setTimeout(done)));

// Python passes a callback, since starting a task to await the promise would itself hold up the frame.
simplex.afterFrame = (callback) => void simplex.answered().then(() => callback());

// Safari has no requestIdleCallback.
simplex.idle = () =>
  new Promise((done) => (globalThis.requestIdleCallback ? requestIdleCallback(done, { timeout: 50 }) : setTimeout(done)));

// The later siblings of an element and of its ancestors, except one that holds the focus.
simplex.following = (node, within) => {
  const found = [];
  for (; node && node !== within; node = node.parentElement) {
    for (let next = node; (next = next.nextElementSibling); ) found.push(next);
  }
  return found.filter((each) => !each.contains(document.activeElement));
};

// The first frame of a new screen or dialog lays out only as many rows as fill the view. The rest follow it.
simplex.entered = Promise.resolve();
simplex.enter = (scroller, scroll = 0) => {
  const rows = scroller.querySelectorAll(".row, li");
  let waiting = [];
  const stopAt = (row) => {
    for (const each of waiting) each.classList.remove("unseen-yet");
    waiting = simplex.following(row, scroller);
    for (const each of waiting) each.classList.add("unseen-yet");
  };
  let at = 0;
  for (let more = FIRST_ROWS; more > 0; ) {
    stopAt(rows[(at += more)]);
    if (!rows[at]) break;
    const [last, view] = [rows[at], scroller].map((each) => each.getBoundingClientRect());
    const room = scroller.id === "screen" ? view.height : innerHeight; // a dialog grows with its rows
    const filled = last.bottom - view.top + scroller.scrollTop;
    more = Math.ceil((scroll + room - filled) / Math.max(last.height, LEAST_ROW));
  }
  scroller.scrollTop = scroll;
  simplex.entered = simplex.answered().then(() => stopAt(null));
};
