// Shows a form that Python rendered, and sends back the values of its inputs, in order.
const PAUSE_IN_TYPING = 600;

export default function ({ parentElement, data, setStateValue }) {
  const form = parentElement.querySelector("form");
  const inputs = () => [...form.querySelectorAll("input")];

  // A new session has heard of no edit, so one that the last session never answered is sent again.
  if (data.session !== form.session && form.sentAt) {
    if (form.answeredAt < form.sentAt) form.unsent = setTimeout(() => send(form.submitted));
    form.sentAt = 0;
  }
  Object.assign(form, { session: data.session, answeredAt: data.answeredAt });

  // An answer to an earlier edit must not undo a later one.
  const isNew = data.html !== form.shownHtml || data.about !== form.about;
  if (isNew && !form.unsent && !(data.answeredAt < form.sentAt)) {
    const { activeElement } = parentElement;
    const focused = inputs().indexOf(activeElement);
    const scrolled = form.querySelector(".scroll")?.scrollLeft;
    const wasOpen = Boolean(form.querySelector("details")?.open);
    form.innerHTML = form.shownHtml = data.html;
    form.about = data.about;
    form.querySelector(".scroll")?.scrollTo(scrolled, 0);
    const later = form.querySelector("details");
    if (later) later.open = wasOpen || later.contains(inputs()[focused] ?? null);
    inputs()[focused]?.focus();
    if (activeElement?.type === "text") inputs()[focused]?.setSelectionRange(activeElement.selectionStart, activeElement.selectionEnd);
  }

  const flag = () => document.body.toggleAttribute("data-unanswered", Boolean(form.unsent) || form.answeredAt < form.sentAt);
  flag();
  const send = (submitted) => {
    const values = inputs().map((input) => (input.type === "checkbox" ? String(Number(input.checked)) : input.value));
    Object.assign(form, { sentAt: Date.now(), submitted });
    form.unsent = clearTimeout(form.unsent);
    setStateValue("edit", { values, submitted, about: form.about, sentAt: form.sentAt });
  };
  form.oninput = (event) => {
    clearTimeout(form.unsent);
    form.unsent = setTimeout(() => send(false), event.target.type === "checkbox" ? 0 : PAUSE_IN_TYPING);
    flag();
  };
  // Dragging over pixels gives them all the value that a click would give the first.
  const pixelAt = (event) => parentElement.elementFromPoint(event.clientX, event.clientY)?.closest(".pixels input");
  form.onpointerdown = (event) => (form.stroke = pixelAt(event) && { first: pixelAt(event), ink: !pixelAt(event).checked });
  form.onpointermove = (event) => {
    const pixel = event.buttons && form.stroke && pixelAt(event);
    if (!pixel || pixel === form.stroke.first) return;
    pixel.checked = form.stroke.first.checked = form.stroke.ink;
    clearTimeout(form.unsent);
    form.unsent = setTimeout(() => send(false), PAUSE_IN_TYPING / 2);
  };
  form.onpointerup = form.onpointercancel = () => (form.stroke = null);
  form.onsubmit = (event) => {
    event.preventDefault();
    send(true);
  };
  // Typing is also kept at once when the visitor turns to something else.
  const leave = (event) => form.unsent && !form.contains(event.relatedTarget) && send(false);
  form.addEventListener("focusout", leave);
  return () => form.removeEventListener("focusout", leave);
}
