/** A reset link carries its code in the fragment, which no log sees. This puts it in the form. */
import { api } from "../common/api.js";
import { byId } from "../common/dom.js";

async function takeCode() {
  const field = document.querySelector("input[name=code]");
  if (!(field instanceof HTMLInputElement) || !field.form) return;
  field.value = location.hash.slice(1) || field.value;
  // Otherwise the fragment follows the redirect to the next page.
  field.form.setAttribute("action", location.pathname);

  const isSpent = await api("POST", "/api/accounts/reset/code/", { code: field.value }).then(
    () => false,
    (error) => error.code === "invalid",
  );
  field.form.hidden = byId("lede").hidden = isSpent;
  byId("spent").hidden = !isSpent;
}

takeCode();
addEventListener("hashchange", takeCode);
