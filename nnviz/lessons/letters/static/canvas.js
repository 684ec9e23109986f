// A pad for mouse, finger or pen. It sends all its strokes whenever one ends, and knows nothing about letters.
const LEAST_STEP = 8;

export default function ({ parentElement, data, setStateValue }) {
  const pad = parentElement.querySelector("svg");
  // Kept outside the pad, which a new session builds again.
  const state = (window.nnvizPad ??= { pointer: null, sentAt: 0 });
  const button = (name) => parentElement.querySelector(`[name=${name}]`);

  const paint = () => {
    const path = pad.querySelector("path");
    path.setAttribute("d", state.strokes.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`).join(""));
    path.classList.toggle("example", state.isExample);
  };
  const send = (strokes) => {
    Object.assign(state, { strokes, isExample: false, pointer: null, sentAt: Date.now() });
    paint();
    setStateValue("drawing", { strokes, sentAt: state.sentAt });
  };
  const hasRoom = () => state.strokes.flat().length < data.mostPoints;
  const place = (event) => {
    const box = pad.getBoundingClientRect();
    const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return shares.map((share) => Math.round(pad.viewBox.baseVal.width * Math.min(Math.max(share, 0), 1)));
  };

  pad.onpointerdown = (event) => {
    if (state.pointer !== null || event.button !== 0) return;
    if (state.isExample) Object.assign(state, { strokes: [], isExample: false });
    if (!hasRoom()) return;
    pad.setPointerCapture((state.pointer = event.pointerId));
    state.strokes = [...state.strokes, [place(event)]];
    paint();
  };
  pad.onpointermove = (event) => {
    if (event.pointerId !== state.pointer || !hasRoom()) return;
    const stroke = state.strokes.at(-1);
    const [[x, y], [lastX, lastY]] = [place(event), stroke.at(-1)];
    if (Math.hypot(x - lastX, y - lastY) < LEAST_STEP) return;
    stroke.push([x, y]);
    paint();
  };
  pad.onpointerup = pad.onpointercancel = (event) => event.pointerId === state.pointer && send(state.strokes);
  button("undo").onclick = () => send(state.strokes.slice(0, -1));
  button("clear").onclick = () => send([]);

  // A new session knows nothing of the drawing that the pad still shows.
  if (state.session !== data.session && state.sentAt) {
    state.sentAt = state.isExample ? 0 : Date.now();
    if (!state.isExample) setTimeout(() => send(state.strokes));
  }
  state.session = data.session;

  // An answer to an earlier stroke must not undo a later one.
  if (state.pointer === null && data.answeredAt >= state.sentAt) {
    Object.assign(state, { strokes: data.strokes, isExample: data.isExample });
  }
  pad.setAttribute("aria-label", data.labels.pad);
  parentElement.querySelector(".note").textContent = data.labels.hint;
  for (const name of ["undo", "clear"]) button(name).textContent = data.labels[name];
  paint();
}
