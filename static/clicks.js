// A click or a key acts only on the page that its person saw. clicks.css does the same by time alone.
"use strict";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The system counts the clicks of a series, however slow its user has made them. A series must begin on this page.
let clickedHere = false;
function guardClick(event) {
  if (event.detail === 1) clickedHere = true;
  if (event.detail > 1 && !clickedHere) swallow(event);
}
addEventListener("mousedown", guardClick, { capture: true });
addEventListener("click", guardClick, { capture: true });

// A held Enter makes new lines, and nothing else.
function guardEnter(event) {
  const newLine = event.target.matches("textarea") && !event.ctrlKey && !event.metaKey;
  if (event.key === "Enter" && event.repeat && !newLine) swallow(event);
}
addEventListener("keydown", guardEnter, { capture: true });
