/** The site's other pages refuse to be framed, so an embed's links open in a new tab. */
addEventListener(
  "click",
  ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) link.target = "_blank";
  },
  { capture: true },
);
