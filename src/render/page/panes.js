// The dividers between panes, which a pointer drags and the arrow keys move.
/* exported makeResizable */
"use strict";

const LEAST_SHARE = 0.1;
const SHARE_PER_KEY = 0.05;

/**
 * @param {HTMLElement} divider It stands between the two panes that fill its parent.
 * @param {() => void} onResize
 */
function makeResizable(divider, onResize) {
  const parent = /** @type {HTMLElement} */ (divider.parentElement);
  const isUpright = divider.getAttribute("aria-orientation") === "vertical";
  const share = () => Number(divider.getAttribute("aria-valuenow")) / 100;
  /** @type {(wanted: number) => void} */
  const setShare = (wanted) => {
    const allowed = Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, wanted));
    parent.style.setProperty("--share", String(allowed));
    divider.setAttribute("aria-valuenow", String(Math.round(100 * allowed)));
  };
  setShare(share());
  divider.addEventListener("pointerdown", (event) => {
    divider.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = parent.getBoundingClientRect();
    setShare(isUpright ? (clientX - left) / width : (clientY - top) / height);
    onResize();
  });
  divider.addEventListener("keydown", (event) => {
    const direction = (isUpright ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (direction < 0) return;
    event.preventDefault();
    setShare(share() + (direction === 0 ? -SHARE_PER_KEY : SHARE_PER_KEY));
    onResize();
  });
}
