/** A reset link carries its code in the fragment, which no server sees. This puts it in the form. */

function takeCode() {
  const field = document.querySelector("input[name=code]");
  if (!(field instanceof HTMLInputElement) || !location.hash) return;
  field.value = location.hash.slice(1);
  // Otherwise the fragment follows the redirect to the next page.
  field.form?.setAttribute("action", location.pathname);
}

takeCode();
addEventListener("hashchange", takeCode);
