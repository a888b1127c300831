/**
 * The server acts once on each showing of a form. A page that the Back button restores is a new
 * showing, so "New deal" must deal again.
 */
addEventListener("pageshow", ({ persisted, timeStamp }) => {
  if (!persisted) return;
  for (const form of document.querySelectorAll("form[method=post]")) {
    const mark = { type: "hidden", name: "shown", value: String(timeStamp) };
    form.append(Object.assign(document.createElement("input"), mark));
  }
});
