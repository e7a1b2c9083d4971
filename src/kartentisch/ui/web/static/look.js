// Each browser chooses its own look. This holds the page back, so that it never shows in the other one first.
{
  const { location, history } = frameElement ? parent : self; // on the site, the shell has the address
  const [asked, wanted] = location.href.match(/[?&]look=(original|modern)\b&?/) ?? [];
  let look = wanted;
  try {
    if (wanted) localStorage.setItem("look", wanted);
    look = localStorage.getItem("look");
  } catch (_refused) {
    // A private window may refuse storage; the choice then lasts as long as the page.
  }
  // Left in the address, Back would change it again.
  if (asked) history.replaceState(null, "", location.href.replace(asked, asked.endsWith("&") ? asked[0] : ""));
  if (look === "original") {
    document.documentElement.classList.add("original");
    document.write(document.getElementById("original").innerHTML);
  }
}
