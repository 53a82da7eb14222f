// Back closes what is open on a page, such as a sheet or a form. While that is open it has a step
// in the history, at the page's own address, so that the step itself shows and sends nothing.

const STEP = "open";

/**
 * Gives a function to call whenever something may have opened or closed.
 * @param {() => boolean} isOpen
 * @param {() => void} close
 */
export function closeOnBack(isOpen, close) {
  let isSteppingBack = false;

  function keepInStep() {
    const hasStep = history.state === STEP;
    if (isSteppingBack || hasStep === isOpen()) return;
    if (hasStep) {
      isSteppingBack = true;
      history.back();
    } else {
      // The page chooses what to show after a closing, so the browser must not scroll it.
      history.scrollRestoration = "manual";
      history.pushState(STEP, "");
      history.scrollRestoration = "auto";
    }
  }

  window.addEventListener("popstate", () => {
    const isByThePlayer = !isSteppingBack;
    isSteppingBack = false;
    if (isByThePlayer && isOpen() && history.state !== STEP) close();
    else keepInStep();
    setTimeout(() => {
      history.scrollRestoration = "auto";
    });
  });
  return keepInStep;
}
