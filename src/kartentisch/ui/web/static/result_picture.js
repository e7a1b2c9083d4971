// Paints the ending's ranking as one picture, and hands that to the share sheet or saves it.

const [WIDTH, TOP, ROW, MARGIN] = [1080, 270, 140, 50];
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const textOf = (selector, within = document) => within.querySelector(selector)?.textContent.trim() ?? "";

async function painted() {
  const rows = Array.from(document.querySelectorAll("#working .ranking tr"));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: TOP + ROW * rows.length + 90,
  });
  const pen = canvas.getContext("2d");
  const write = (text, x, y, size, colour, align, room) => {
    const font = size < 40 ? `${size}px ${token("sans")}` : `900 ${size}px ${token("serif")}`;
    Object.assign(pen, { font, fillStyle: token(colour), textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  };
  const block = (colour, ...box) => Object.assign(pen, { fillStyle: token(colour) }).fillRect(...box);
  block("felt", 0, 0, WIDTH, canvas.height);
  const [game, today] = [document.querySelector("#bar h1").firstChild.data.trim(), new Date()];
  const about = [game, today.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" })];
  write(about.join(" · "), WIDTH / 2, 70, 38, "mist", "center");
  write(document.getElementById("summary").dataset.headline, WIDTH / 2, 165, 96, "gold", "center", WIDTH - 2 * MARGIN);
  for (const [place, row] of rows.entries()) {
    const [y, face, awards] = [TOP + ROW * place + ROW / 2, row.querySelector(".face"), textOf("small", row)];
    block("field", MARGIN, y - 64, WIDTH - 2 * MARGIN, 128);
    write(textOf(".place", row), 100, y, 48, "mist", "center");
    if (face) await paintFace(pen, getComputedStyle(face), 200, y, 52);
    write(textOf("bdi", row) || textOf("th", row), 280, y - (awards ? 20 : 0), 52, "paper", "left", 490);
    write(awards, 280, y + 32, 30, "gold", "left", 490);
    block("paper", 800, y - 40, 205, 80);
    write(textOf(".chips", row), 902, y + 2, 54, row.querySelector(".loss") ? "loss" : "black", "center", 185);
  }
  write("Kartentisch", WIDTH / 2, canvas.height - 45, 40, "mist", "center");
  return new Promise((done) => canvas.toBlob(done));
}

async function paintFace(pen, style, x, y, radius) {
  const image = Object.assign(new Image(), { src: style.backgroundImage.slice('url("'.length, -2) });
  await image.decode();
  pen.save();
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: token("paper"), strokeStyle: style.borderTopColor, lineWidth: 14 });
  pen.stroke();
  pen.fill();
  pen.clip();
  pen.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
  pen.restore();
}

export async function sharePicture() {
  const files = [new File([await painted()], "kartentisch.png", { type: "image/png" })];
  const save = () => {
    const href = URL.createObjectURL(files[0]);
    Object.assign(document.createElement("a"), { href, download: files[0].name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  if (!(matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files }))) return save();
  navigator.share({ files }).catch(({ name }) => name === "AbortError" || save());
}
