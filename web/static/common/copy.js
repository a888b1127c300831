/**
 * `<button data-copy="ID">` copies the text of the element with that id. With `data-share` too, it
 * opens the device's share sheet instead, where there is one.
 */

const CONFIRMATION_MS = 2000;

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  const source = button && document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!button || !source) return;
  if (button.hasAttribute("data-share") && "share" in navigator && (await share(source))) return;

  const label = button.getAttribute("data-label") ?? button.textContent;
  button.setAttribute("data-label", label);
  button.textContent = copy(source) ? "Copied" : "Selected: copy it";
  setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
});

/** @param {HTMLElement} source Resolves to whether the sheet opened, even if it was then closed. */
const share = (source) =>
  // eslint-disable-next-line no-restricted-properties -- Only where the browser has it.
  navigator.share({ text: source instanceof HTMLInputElement ? source.value : source.textContent }).then(
    () => true,
    // The second is a double tap: the sheet is open already.
    ({ name }) => name === "AbortError" || name === "InvalidStateError",
  );

/**
 * `navigator.clipboard` is missing over plain HTTP, which is how a phone reaches a home server.
 * @param {HTMLElement} source If hidden, it is shown when it has to be copied by hand.
 */
function copy(source) {
  const wasHidden = source.hidden;
  source.hidden = false;
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
  const isCopied = document.execCommand("copy");
  if (isCopied) source.hidden = wasHidden;
  return isCopied;
}
