// Hands a text to a phone's or tablet's share sheet, or else to the clipboard.

// Gives "copied" or "failed", which nothing else would show.
export async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const refusal = await navigator.share({ text }).then(() => null, (error) => error);
    if (!refusal || refusal.name === "AbortError") return "";
  }
  // Plain http has no navigator.clipboard.
  const write = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
  };
  addEventListener("copy", write);
  getSelection().selectAllChildren(document.querySelector("dialog[open]") || document.body); // or Safari copies nothing
  const isCopied = document.execCommand("copy");
  getSelection().removeAllRanges();
  removeEventListener("copy", write);
  return isCopied ? "copied" : "failed";
}
