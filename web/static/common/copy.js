/** `<button data-copy="ID">` copies the text of the element with that id. */

const CONFIRMATION_MS = 2000;

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  const source = button && document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!button || !source) return;

  // `navigator.clipboard` is missing over plain HTTP, which is how a phone reaches a home server.
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
  const outcome = document.execCommand("copy") ? "Copied" : "Selected: copy it";

  const label = button.getAttribute("data-label") ?? button.textContent;
  button.setAttribute("data-label", label);
  button.textContent = outcome;
  setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
});
