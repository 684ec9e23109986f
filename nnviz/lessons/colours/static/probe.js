// Tells the numbers of the cell under the pointer. They are read back from the pictures, so the frames carry none.
export default function ({ parentElement, data }) {
  const line = parentElement.querySelector("p");
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const written = (value, digits) => value.toLocaleString(data.language, { maximumFractionDigits: digits });

  function probe(event) {
    const maps = event.composedPath().find((node) => node.matches?.(".maps"));
    const box = event.composedPath().find((node) => node.matches?.(".map > div"))?.getBoundingClientRect();
    if (!box) return;
    const [weights, distance] = [...maps.querySelectorAll("img")].map((picture) => {
      const x = Math.floor(((event.clientX - box.x) / box.width) * picture.naturalWidth);
      const y = Math.floor(((event.clientY - box.y) / box.height) * picture.naturalHeight);
      pen.clearRect(0, 0, 1, 1);
      pen.drawImage(picture, -x, -y);
      return pen.getImageData(0, 0, 1, 1).data;
    });
    if (!weights[3]) return;
    const parts = data.channels.map((name, channel) => `${name} ${written(weights[channel] / 255, 2)}`);
    if (distance) {
      const [low, high] = JSON.parse(maps.dataset.limits);
      const misses = data.shades.map((shade) => Math.hypot(...shade.map((value, channel) => value - distance[channel])));
      const share = misses.indexOf(Math.min(...misses)) / (misses.length - 1);
      parts.push(`U ≈ ${written(low + share * (high - low), 3)}`);
    }
    line.textContent = parts.join(" · ");
  }

  line.textContent = data.hint;
  const listening = new AbortController();
  for (const type of ["pointermove", "pointerdown"]) document.addEventListener(type, probe, { signal: listening.signal });
  return () => listening.abort();
}
