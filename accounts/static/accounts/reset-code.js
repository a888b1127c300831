/** A reset link carries its code in the fragment, which no server sees. This puts it in the form. */

function takeCode() {
  const field = document.querySelector("input[name=code]");
  if (field instanceof HTMLInputElement && location.hash) field.value = location.hash.slice(1);
}

takeCode();
addEventListener("hashchange", takeCode);
